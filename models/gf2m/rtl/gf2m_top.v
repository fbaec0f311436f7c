`include "gf2m_defaults.vh"

// The pipelined GF(2^m) processor (Rebeiro, Sinha Roy and Mukhopadhyay, CHES 2012). program.vh and
// both files come from `eccsim rom`, and the parameters must be those that it compiled for.
module gf2m_top #(
    parameter M = `GF2M_DEGREE,  // 12 to 571
    parameter [571:0] POLYNOMIAL = `GF2M_POLYNOMIAL(M),  // 3 or 5 terms; x^M may be left out
    parameter PIPELINE_DEPTH = `ECCSIM_CONFIG_PIPELINE_DEPTH,  // 1 to 12
    parameter POWER_CASCADE = `ECCSIM_CONFIG_POWER_CASCADE,  // 1 to 32
    parameter FORWARDING = `ECCSIM_CONFIG_FORWARDING,
    parameter PROGRAM_FILE = "rom/program.hex",
    parameter CONSTANTS_FILE = "rom/constants0.hex"
) (
    input wire clk,
    input wire rst,

    // A request is ignored while busy.
    input  wire         request,
    input  wire [M-1:0] scalar,
    input  wire [M-1:0] x,
    input  wire [M-1:0] y,
    output wire         busy,
    output wire         done,

    // From `done` until the next request.
    output wire [M-1:0] result_x,
    output wire [M-1:0] result_y,
    output reg          infinity
);
  localparam [2:0] LOAD = 3'd1;

  generate
    if (!POLYNOMIAL[0]) begin : no_field
      gf2m_needs_a_POLYNOMIAL_for_this_degree stop ();
    end
  endgenerate

  wire start = request && !busy;
  wire [`ECCSIM_ADDRESS_BITS-1:0] pc, next_pc;
  wire key_bit, zero_scalar, ladder_ended;

  gf2m_controller #(M) controller (
      .clk(clk),
      .rst(rst),
      .start(start),
      .scalar(scalar),
      .next_pc(next_pc),
      .pc(pc),
      .key_bit(key_bit),
      .zero_scalar(zero_scalar),
      .ladder_ended(ladder_ended),
      .busy(busy),
      .done(done)
  );

  reg [`ECCSIM_WORD_BITS-1:0] rom[0:`ECCSIM_WORDS-1];
  reg [`ECCSIM_WORD_BITS-1:0] word;
  initial $readmemh(PROGRAM_FILE, rom);
  always @(posedge clk) word <= rom[next_pc];

  // Addresses 12 to 15 are Xi, Zi, Xj and Zj, where i is 1 for a key bit of one, and otherwise 2.
  function [3:0] recode(input [3:0] address, input one);
    recode = &address[3:2] ? {2'b00, address[1] ^ !one, address[0]} : address;
  endfunction

  wire [M-1:0] bus_a, bus_b, copied, addend, product, product_write_data, side_write_data;
  wire [M-1:0] x1, z1, x2, z2, point_x, point_y;
  wire [3:0] addend_address, product_write_address;
  wire [3:0] addend_from = recode(word[`ECCSIM_FIELD_ADDEND], key_bit);
  wire [3:0] side_write_address = recode(word[`ECCSIM_FIELD_SIDE_TO], key_bit);
  wire product_write, side_write;

  gf2m_registers #(M, CONSTANTS_FILE) registers (
      .clk(clk),
      .take_point(start),
      .point_x(x),
      .point_y(y),
      .load(word[`ECCSIM_FIELD_SIDE] == LOAD),
      .address_a(recode(word[`ECCSIM_FIELD_A], key_bit)),
      .address_b(recode(word[`ECCSIM_FIELD_B], key_bit)),
      .address_c(addend_from),
      .address_d(addend_address),
      .bus_a(bus_a),
      .bus_b(bus_b),
      .bus_c(copied),
      .bus_d(addend),
      .product_write(product_write),
      .product_write_address(product_write_address),
      .product_write_data(product_write_data),
      .side_write(side_write),
      .side_write_address(side_write_address),
      .side_write_data(side_write_data),
      .x1(x1),
      .z1(z1),
      .x2(x2),
      .z2(z2),
      .x(point_x),
      .y(point_y)
  );

  // One stage has no register to forward from.
  localparam FORWARDS = FORWARDING != 0 && PIPELINE_DEPTH > 1 ? 1 : 0;
  localparam QUAD_BITS = $clog2(POWER_CASCADE + 1);

  gf2m_arithmetic #(M, POLYNOMIAL, PIPELINE_DEPTH, POWER_CASCADE, FORWARDS) arithmetic (
      .clk(clk),
      .rst(rst),
      .a(FORWARDS != 0 && word[`ECCSIM_FIELD_FORWARD_A] ? product : bus_a),
      .b(FORWARDS != 0 && word[`ECCSIM_FIELD_FORWARD_B] ? product : bus_b),
      .first_operation(word[`ECCSIM_FIELD_BEFORE]),
      .last_operation(word[`ECCSIM_FIELD_AFTER]),
      .addend_from(addend_from),
      .product_to(recode(word[`ECCSIM_FIELD_PRODUCT_TO], key_bit)),
      .product(product),
      .addend_address(addend_address),
      .addend(addend),
      .product_write(product_write),
      .product_write_address(product_write_address),
      .product_write_data(product_write_data),
      .side_operation(word[`ECCSIM_FIELD_SIDE]),
      .quads({{6 - QUAD_BITS{1'b0}}, word[`ECCSIM_FIELD_QUADS]}),
      .copied(copied),
      .side_write(side_write),
      .side_write_data(side_write_data)
  );

  // The conversion divides by Z1 and Z2. If Z2 is zero, [k + 1]P is infinity, so [k]P is -P.
  reg negative;
  always @(posedge clk) if (ladder_ended) {infinity, negative} <= {zero_scalar || z1 == 0, z2 == 0};

  assign result_x = infinity ? {M{1'b0}} : negative ? point_x : x1;
  assign result_y = infinity ? {M{1'b0}} : negative ? point_x ^ point_y : x2;

  // These serve only a trace; synthesis removes them.
  wire result_valid = done;
  wire unused_probes = &{1'b0, pc, result_valid};
endmodule
