// Turns the placeholders 0x78 to 0x7f into cells of the table entry that the digit selects.
module fourq_address_recoder (
    input  wire [7:0] address,
    input  wire [3:0] digit,        // {plus, index}
    output wire       placeholder,
    output wire [7:0] recoded
);
  // An entry is (X+Y, Y-X, 2Z, 2dT, -2dT). Its negative swaps the first two, and takes the fifth.
  wire [1:0] wanted = address[2:1];
  wire [2:0] negated = wanted == 2'd3 ? 3'd4 : wanted == 2'd2 ? 3'd2 : {2'b00, !wanted[0]};
  wire [2:0] coordinate = digit[3] ? {1'b0, wanted} : negated;

  assign placeholder = address[7:3] == 5'b01111;
  assign recoded = placeholder ? {1'b1, digit[2:0], coordinate, address[0]} : address;
endmodule
