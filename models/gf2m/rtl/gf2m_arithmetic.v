// The arithmetic unit: the multiplier with its squarers and adders, and the one-cycle path beside it.
module gf2m_arithmetic #(
    parameter M = 163,
    parameter [571:0] POLYNOMIAL = 572'hc9,
    parameter PIPELINE_DEPTH = 4,
    parameter POWER_CASCADE = 2,
    parameter FORWARDING = 1
) (
    input wire clk,
    input wire rst,

    // The first stage.
    input wire [M-1:0] a,
    input wire [M-1:0] b,
    input wire [  1:0] first_operation,
    input wire [  2:0] last_operation,
    input wire [  3:0] addend_from,
    input wire [  3:0] product_to,

    // The last stage reads its addend itself.
    output wire [M-1:0] product,
    output wire [  3:0] addend_address,
    input  wire [M-1:0] addend,
    output wire         product_write,
    output wire [  3:0] product_write_address,
    output reg  [M-1:0] product_write_data,

    input  wire [  2:0] side_operation,
    input  wire [  5:0] quads,
    input  wire [M-1:0] copied,
    output wire         side_write,
    output reg  [M-1:0] side_write_data
);
  `include "gf2m_field.vh"

  localparam [1:0] FIRST_QUAD = 2'd1, FIRST_SQUARE = 2'd2;
  localparam [2:0] NO_PRODUCT = 3'd0, SQUARE = 3'd2, ADD = 3'd3, ADD_QUAD = 3'd4;
  localparam [2:0] COPY = 3'd2, SUM = 3'd3, SUM_SQUARED = 3'd4, SQUARE_PLUS = 3'd5, POWER = 3'd6;
  localparam LAST = PIPELINE_DEPTH - 1;

  reg [M-1:0] factor;
  always @* begin
    factor = b;
    if (first_operation == FIRST_SQUARE || first_operation == FIRST_QUAD) begin
      factor = square(factor);
      if (first_operation == FIRST_QUAD) factor = square(factor);
    end
  end

  // What the last stage is to do travels beside the product.
  wire [2:0] finish;
  wire issue = last_operation != NO_PRODUCT && last_operation <= ADD_QUAD;
  reg [14:0] in_flight;
  wire [15:0] loads = {in_flight, issue};
  always @(posedge clk) in_flight <= rst ? 15'd0 : loads[14:0];

  gf2m_stages #(11, 0, LAST) route (
      .clk(clk),
      .loads(loads),
      .in({last_operation, addend_from, product_to}),
      .out({finish, addend_address, product_write_address})
  );

  gf2m_multiplier #(M, POLYNOMIAL, PIPELINE_DEPTH, FORWARDING) multiplier (
      .clk(clk),
      .loads(loads),
      .a(a),
      .b(factor),
      .product(product)
  );

  assign product_write = loads[LAST];
  always @* begin
    case (finish)
      SQUARE: product_write_data = square(product);
      ADD: product_write_data = product ^ addend;
      ADD_QUAD: product_write_data = product ^ square(square(addend));
      default: product_write_data = product;
    endcase
  end

  // The power block: a cascade of quad circuits, of which one gives the result.
  function [M-1:0] power(input [M-1:0] base, input [5:0] count);
    reg [M-1:0] tap;
    integer i;
    begin
      tap   = base;
      power = base;
      for (i = 0; i < POWER_CASCADE; i = i + 1) begin
        tap = square(square(tap));
        if (count > i[5:0]) power = tap;
      end
    end
  endfunction

  assign side_write = side_operation >= COPY && side_operation <= POWER;
  always @* begin
    case (side_operation)
      SUM: side_write_data = a ^ b;
      SUM_SQUARED, SQUARE_PLUS:
      side_write_data = square(side_operation == SUM_SQUARED ? a ^ b : a) ^
          (side_operation == SQUARE_PLUS ? b : {M{1'b0}});
      POWER: side_write_data = power(a, quads);
      default: side_write_data = copied;
    endcase
  end
endmodule
