// A threshold multiplier, and the pipeline registers from FIRST to END behind it.
module gf2m_schoolbook #(
    parameter N     = 11,
    parameter FIRST = 0,
    parameter END   = 0
) (
    input  wire           clk,
    input  wire [   15:0] loads,
    input  wire [  N-1:0] a,
    input  wire [  N-1:0] b,
    output wire [2*N-2:0] product
);
  function [2*N-2:0] multiply(input [N-1:0] left, input [N-1:0] right);
    integer row;
    begin
      multiply = 0;
      for (row = 0; row < N; row = row + 1)
      multiply = multiply ^ {{N - 1{1'b0}}, left & {N{right[row]}}} << row;
    end
  endfunction

  // The first register is here, so that a simulator multiplies only in cycles that load it.
  reg [2*N-2:0] sum;
  generate
    if (END > FIRST) begin : registered
      always @(posedge clk) if (loads[FIRST]) sum <= multiply(a, b);
    end else begin : direct
      always @* sum = multiply(a, b);
    end
  endgenerate

  gf2m_stages #(2 * N - 1, FIRST + 1, END) further (
      .clk(clk),
      .loads(loads),
      .in(sum),
      .out(product)
  );
endmodule
