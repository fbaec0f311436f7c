// The multiplier's pipeline registers from FIRST up to, but without, END. With none, it is a wire.
module gf2m_stages #(
    parameter WIDTH = 1,
    parameter FIRST = 0,
    parameter END   = 0
) (
    input  wire             clk,
    input  wire [     15:0] loads,  // bit k: a product enters register k
    input  wire [WIDTH-1:0] in,
    output wire [WIDTH-1:0] out
);
  genvar k;
  generate
    for (k = FIRST; k < END; k = k + 1) begin : stage
      reg [WIDTH-1:0] held;
      if (k == FIRST) begin : first
        always @(posedge clk) if (loads[k]) held <= in;
      end else begin : later
        always @(posedge clk) if (loads[k]) held <= stage[k-1].held;
      end
    end
    if (END > FIRST) begin : registered
      assign out = stage[END-1].held;
    end else begin : direct
      assign out = in;
    end
  endgenerate

  wire unused_when_direct = &{1'b0, clk, loads};
endmodule
