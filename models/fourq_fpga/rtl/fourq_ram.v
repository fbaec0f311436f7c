// 256 words of 127 bits, with block RAM's two read registers. A write borrows address A.
module fourq_ram #(
    parameter CONSTANTS_FILE = "rom/constants0.hex"
) (
    input  wire         clk,
    input  wire         write,
    input  wire [126:0] write_data,
    input  wire [  7:0] address_a,
    input  wire [  7:0] address_b,
    output reg  [126:0] data_a,
    output reg  [126:0] data_b
);
  reg [126:0] cells[0:255];
  reg [126:0] read_a, read_b;

  initial $readmemh(CONSTANTS_FILE, cells);

  always @(posedge clk) begin
    if (write) cells[address_a] <= write_data;
    read_a <= cells[address_a];
    read_b <= cells[address_b];
    data_a <= read_a;
    data_b <= read_b;
  end
endmodule
