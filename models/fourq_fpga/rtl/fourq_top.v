`include "program.vh"

// FourQ on FPGA (Jarvinen, Miele, Azarderakhsh and Longa, CHES 2016): one 16-DSP core with
// endomorphisms, and its scalar unit. program.vh and both files come from `eccsim rom`.
module fourq_top #(
    parameter PIPELINE_DEPTH = `ECCSIM_CONFIG_PIPELINE_DEPTH,  // 1 to 12
    parameter PROGRAM_FILE   = "rom/program.hex",
    parameter CONSTANTS_FILE = "rom/constants0.hex"
) (
    input wire clk,
    input wire rst,

    // A request is ignored while busy. Command bits: 1 validate, 2 clear the cofactor, 4 multiply.
    input  wire         request,
    input  wire [  2:0] command,
    input  wire [255:0] scalar,
    output wire         busy,
    output wire         done,

    // The RAM, while not busy. Data comes two cycles after its address.
    input  wire         host_write,
    input  wire [  7:0] host_address,
    input  wire [126:0] host_write_data,
    output wire [126:0] host_read_data
);
  wire start = request && !busy && command != 3'd0;
  wire start_multiply = start && command[2];

  wire digit_push, digit_pop, digits_ready;
  wire [3:0] digit_out, top_digit;

  fourq_scalar_unit scalar_unit (
      .clk(clk),
      .rst(rst),
      .load(start_multiply),
      .scalar(scalar),
      .digit_push(digit_push),
      .digit_out(digit_out)
  );

  fourq_digit_stack digit_stack (
      .clk(clk),
      .clear(rst || start_multiply),
      .push(digit_push),
      .pushed(digit_out),
      .pop(digit_pop),
      .top(top_digit),
      .ready(digits_ready)
  );

  fourq_core #(
      .PIPELINE_DEPTH(PIPELINE_DEPTH),
      .PROGRAM_FILE  (PROGRAM_FILE),
      .CONSTANTS_FILE(CONSTANTS_FILE)
  ) core (
      .clk(clk),
      .rst(rst),
      .start(start),
      .command(command),
      .busy(busy),
      .done(done),
      .digits_ready(digits_ready),
      .top_digit(top_digit),
      .digit_pop(digit_pop),
      .host_write(host_write),
      .host_address(host_address),
      .host_write_data(host_write_data),
      .host_read_data(host_read_data)
  );
endmodule
