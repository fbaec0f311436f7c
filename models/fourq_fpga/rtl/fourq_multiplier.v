// The multiplier path: a 127 x 127-bit product as four of 64 x 64 bits. Each phase travels down the
// pipeline beside its data, and commands the accumulator when it arrives.
module fourq_multiplier #(
    parameter PIPELINE_DEPTH = 7
) (
    input  wire         clk,
    input  wire         rst,
    input  wire [  2:0] phase,
    input  wire [126:0] data_a,
    input  wire [126:0] data_b,
    output reg  [255:0] accumulator
);
  localparam [2:0]
      IDLE = 3'd0,
      LOAD = 3'd1,
      A0_B0 = 3'd2,
      FIRST_SHIFT = 3'd3,
      A0_B1 = 3'd4,
      A1_B0 = 3'd5,
      SECOND_SHIFT = 3'd6,
      A1_B1 = 3'd7;

  reg [126:0] a, b;
  reg [63:0] limb_a, limb_b;

  always @(posedge clk) begin
    if (phase == LOAD) begin
      a <= data_a;
      b <= data_b;
    end
    limb_a <= phase == A1_B0 || phase == A1_B1 ? {1'b0, a[126:64]} : a[63:0];
    limb_b <= phase == A0_B1 || phase == A1_B1 ? {1'b0, b[126:64]} : b[63:0];
  end

  reg [3*PIPELINE_DEPTH+2:0] phases;
  always @(posedge clk) phases <= rst ? 0 : {phases[3*PIPELINE_DEPTH-1:0], phase};

  function multiplies(input [2:0] pass);
    multiplies = pass == A0_B0 || pass == A0_B1 || pass == A1_B0 || pass == A1_B1;
  endfunction

  // Retiming spreads the multiplication over the stages.
  genvar i;
  generate
    for (i = 1; i <= PIPELINE_DEPTH; i = i + 1) begin : stage
      reg [127:0] held;
      if (i == 1) begin : first
        always @(posedge clk) if (multiplies(phases[2:0])) held <= {64'd0, limb_a} * {64'd0, limb_b};
      end else begin : later
        always @(posedge clk) held <= stage[i-1].held;
      end
    end
  endgenerate

  wire [127:0] product = stage[PIPELINE_DEPTH].held;
  wire [2:0] arriving = phases[3*PIPELINE_DEPTH+:3];
  wire product_valid = multiplies(arriving);

  // The upper limbs have 63 bits, so no sum overflows.
  always @(posedge clk) begin
    if (product_valid) accumulator[255:128] <= accumulator[255:128] + product;
    else if (arriving == FIRST_SHIFT || arriving == SECOND_SHIFT) accumulator <= {64'd0, accumulator[255:64]};
    else if (arriving == LOAD) accumulator <= 0;
  end

  reg accumulator_valid;
  always @(posedge clk) accumulator_valid <= !rst && arriving != IDLE;
  wire unused_probe = accumulator_valid;
endmodule
