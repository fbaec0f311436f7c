// Costello and Longa's constants for the scalar decomposition. Negative ones are modulo 2^64.
module fourq_lattice_rom (
    input  wire [ 1:0] vector,         // k - 1
    input  wire [ 1:0] component,      // i - 1
    input  wire [ 3:0] row,
    output reg  [16:0] rounding_word,  // that row of l_k
    output reg  [63:0] basis,          // b_k[i]
    output reg  [63:0] offset          // c[i], where c = 5 b2 - 3 b3 + 2 b4
);
  localparam [203:0] L1 = 204'h7_fc5bb5c5ea2be5df_f75682ace6a6bd66_259686e09d1a7d4f;
  localparam [203:0] L2 = 204'h3_8fd4b04caa6c0f8a_2bd235580f468d8d_d1ba1d84dd627afb;
  localparam [203:0] L3 = 204'h0_d038bf8d0bffbaf6_c42bd6c965dca902_9b291a33678c203c;
  localparam [203:0] L4 = 204'h3_1b073877a22d8410_81cbdc3714983d82_12e5666b77e7fdc0;

  always @* begin
    case (vector)
      2'd0: rounding_word = L1[17*row+:17];
      2'd1: rounding_word = L2[17*row+:17];
      2'd2: rounding_word = L3[17*row+:17];
      2'd3: rounding_word = L4[17*row+:17];
    endcase
    case ({vector, component})
      4'b00_00: basis = 64'h0906ff27e0a0a196;
      4'b00_01: basis = -64'h1363e862c22a2da0;
      4'b00_10: basis = 64'h07426031ecc8030f;
      4'b00_11: basis = -64'h084f739986b9e651;
      4'b01_00: basis = 64'h1d495bea84fcc2d4;
      4'b01_01: basis = -64'h1;
      4'b01_10: basis = 64'h1;
      4'b01_11: basis = 64'h25dbc5bc8dd167d0;
      4'b10_00: basis = 64'h17abad1d231f0302;
      4'b10_01: basis = 64'h02c4211ae388da51;
      4'b10_10: basis = -64'h2e4d21c98927c49f;
      4'b10_11: basis = 64'h0a9e6f44c02ecd97;
      4'b11_00: basis = 64'h136e340a9108c83f;
      4'b11_01: basis = 64'h3122df2dc3e0ff32;
      4'b11_10: basis = -64'h068a49f02aa8a9b5;
      4'b11_11: basis = -64'h18d5087896de0aea;
    endcase
    case (component)
      2'd0: offset = 64'h72482c5251a4559c;
      2'd1: offset = 64'h59f95b0add276f6c;
      2'd2: offset = 64'h7dd2d17c4625fa78;
      2'd3: offset = 64'h6bc57def56ce8877;
    endcase
  end
endmodule
