`include "program.vh"

// The field arithmetic unit. The ROM word drives everything, with no interlock.
module fourq_core #(
    parameter PIPELINE_DEPTH = `ECCSIM_CONFIG_PIPELINE_DEPTH,
    parameter PROGRAM_FILE   = "rom/program.hex",
    parameter CONSTANTS_FILE = "rom/constants0.hex"
) (
    input wire clk,
    input wire rst,

    input  wire       start,
    input  wire [2:0] command,
    output wire       busy,
    output wire       done,

    input  wire       digits_ready,
    input  wire [3:0] top_digit,
    output wire       digit_pop,

    input  wire         host_write,
    input  wire [  7:0] host_address,
    input  wire [126:0] host_write_data,
    output wire [126:0] host_read_data
);
  wire [`ECCSIM_ADDRESS_BITS-1:0] pc, next_pc;
  wire result_valid;

  fourq_controller controller (
      .clk(clk),
      .rst(rst),
      .start(start),
      .command(command),
      .digits_ready(digits_ready),
      .digit_pop(digit_pop),
      .next_pc(next_pc),
      .pc(pc),
      .busy(busy),
      .done(done),
      .result_valid(result_valid)
  );

  // Block RAM has a registered output, so the ROM is addressed a cycle ahead.
  reg [`ECCSIM_WORD_BITS-1:0] rom[0:`ECCSIM_WORDS-1];
  reg [`ECCSIM_WORD_BITS-1:0] word;
  initial $readmemh(PROGRAM_FILE, rom);
  always @(posedge clk) word <= rom[next_pc];

  reg [3:0] digit;
  always @(posedge clk) if (digit_pop) digit <= top_digit;

  wire [7:0] address_a, address_b;
  wire indexed_a, indexed_b;

  fourq_address_recoder recoder_a (
      .address(word[`ECCSIM_FIELD_ADDRESS_A]),
      .digit(digit),
      .placeholder(indexed_a),
      .recoded(address_a)
  );

  fourq_address_recoder recoder_b (
      .address(word[`ECCSIM_FIELD_ADDRESS_B]),
      .digit(digit),
      .placeholder(indexed_b),
      .recoded(address_b)
  );

  wire [126:0] data_a, data_b, adder_result;
  wire [255:0] accumulator;

  wire ram_write = word[`ECCSIM_FIELD_WRITE];
  wire [7:0] ram_write_address = address_a;
  wire [126:0] ram_write_data = adder_result;

  fourq_ram #(
      .CONSTANTS_FILE(CONSTANTS_FILE)
  ) ram (
      .clk(clk),
      .write(busy ? ram_write : host_write),
      .write_data(busy ? ram_write_data : host_write_data),
      .address_a(busy ? ram_write_address : host_address),
      .address_b(address_b),
      .data_a(data_a),
      .data_b(data_b)
  );
  assign host_read_data = data_a;

  fourq_multiplier #(
      .PIPELINE_DEPTH(PIPELINE_DEPTH)
  ) multiplier (
      .clk(clk),
      .rst(rst),
      .phase(word[`ECCSIM_FIELD_MULTIPLIER]),
      .data_a(data_a),
      .data_b(data_b),
      .accumulator(accumulator)
  );

  fourq_adder adder (
      .clk(clk),
      .rst(rst),
      .operation(word[`ECCSIM_FIELD_ADDER]),
      .load_a(word[`ECCSIM_FIELD_LOAD_A]),
      .load_b(word[`ECCSIM_FIELD_LOAD_B]),
      .data_a(data_a),
      .data_b(data_b),
      .unreduced(accumulator[253:0]),
      .adder_result(adder_result)
  );

  // These serve only a trace; synthesis removes them.
  wire indexed = indexed_a || indexed_b;
  wire unused_probes = &{1'b0, indexed, pc, result_valid, accumulator[255:254]};
endmodule
