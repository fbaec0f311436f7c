// The recoder makes a scalar's 65 digits lowest first, and the core wants them highest first.
module fourq_digit_stack (
    input  wire       clk,
    input  wire       clear,
    input  wire       push,
    input  wire [3:0] pushed,
    input  wire       pop,
    output wire [3:0] top,
    output reg        ready
);
  localparam [6:0] DIGITS = 7'd65;

  reg [3:0] digits[0:DIGITS-1];
  reg [6:0] count;

  assign top = digits[count-1'b1];

  always @(posedge clk) begin
    if (push) digits[count] <= pushed;
    if (clear) begin
      count <= 0;
      ready <= 0;
    end else if (push) begin
      count <= count + 1'b1;
      ready <= count == DIGITS - 1'b1;
    end else if (pop) begin
      count <= count - 1'b1;
    end
  end
endmodule
