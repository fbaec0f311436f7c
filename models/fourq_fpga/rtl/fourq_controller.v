`include "program.vh"

// Counts through one routine of the ROM, and picks the next in that routine's last cycle.
module fourq_controller (
    input wire       clk,
    input wire       rst,
    input wire       start,
    input wire [2:0] command,

    input  wire digits_ready,
    output wire digit_pop,

    output wire [`ECCSIM_ADDRESS_BITS-1:0] next_pc,
    output reg  [`ECCSIM_ADDRESS_BITS-1:0] pc,
    output wire                            busy,
    output reg                             done,
    output reg                             result_valid
);
  localparam [3:0]
      IDLE = 4'd0,
      VALIDATION = 4'd1,
      INITIALISATION = 4'd2,
      COFACTOR_MAP = 4'd3,
      COFACTOR_DOUBLE = 4'd4,
      COFACTOR_ADD = 4'd5,
      PRECOMPUTATION = 4'd6,
      WAIT_FOR_DIGITS = 4'd7,
      LOOP_INITIALISATION = 4'd8,
      DOUBLE_ADD = 4'd9,
      AFFINE_CONVERSION = 4'd10;

  reg [3:0] state, following;
  reg [`ECCSIM_ADDRESS_BITS-1:0] last, following_first, following_last;
  reg [5:0] doublings;  // finished so far, in cofactor clearing or in the main loop
  reg clearing, multiplying;
  reg point_cleared;  // a command that only cleared has left its point for the next multiplication

  wire routine_ends = pc == last;
  wire will_clear = busy ? clearing : command[1];
  wire will_multiply = busy ? multiplying : command[2];

  wire [3:0] after_clearing = will_multiply ? PRECOMPUTATION : IDLE;
  wire [3:0] after_validation =
      will_clear || (will_multiply && !point_cleared) ? INITIALISATION : after_clearing;

  always @* begin
    case (state)
      IDLE: following = !start ? IDLE : command[0] ? VALIDATION : after_validation;
      VALIDATION: following = after_validation;
      INITIALISATION: following = clearing ? COFACTOR_MAP : PRECOMPUTATION;
      COFACTOR_MAP, COFACTOR_ADD: following = COFACTOR_DOUBLE;
      // 392 is 110001000 in binary: add after the first and the fifth of eight doublings.
      COFACTOR_DOUBLE:
      case (doublings)
        6'd0, 6'd4: following = COFACTOR_ADD;
        6'd7: following = after_clearing;
        default: following = COFACTOR_DOUBLE;
      endcase
      PRECOMPUTATION, WAIT_FOR_DIGITS:
      following = digits_ready ? LOOP_INITIALISATION : WAIT_FOR_DIGITS;
      LOOP_INITIALISATION: following = DOUBLE_ADD;
      DOUBLE_ADD: following = doublings == 6'd63 ? AFFINE_CONVERSION : DOUBLE_ADD;
      default: following = IDLE;
    endcase
  end

  always @* begin
    case (following)
      VALIDATION: {following_first, following_last} = `ECCSIM_ROUTINE_VALIDATION;
      INITIALISATION: {following_first, following_last} = `ECCSIM_ROUTINE_INITIALISATION;
      COFACTOR_MAP: {following_first, following_last} = `ECCSIM_ROUTINE_COFACTOR_MAP;
      COFACTOR_DOUBLE: {following_first, following_last} = `ECCSIM_ROUTINE_COFACTOR_DOUBLE;
      COFACTOR_ADD: {following_first, following_last} = `ECCSIM_ROUTINE_COFACTOR_ADD;
      PRECOMPUTATION: {following_first, following_last} = `ECCSIM_ROUTINE_PRECOMPUTATION;
      LOOP_INITIALISATION: {following_first, following_last} = `ECCSIM_ROUTINE_LOOP_INITIALISATION;
      DOUBLE_ADD: {following_first, following_last} = `ECCSIM_ROUTINE_DOUBLE_ADD;
      AFFINE_CONVERSION: {following_first, following_last} = `ECCSIM_ROUTINE_AFFINE_CONVERSION;
      default: {following_first, following_last} = 0;  // word 0 does nothing
    endcase
  end

  assign busy = state != IDLE;
  assign next_pc = rst ? 0 : routine_ends ? following_first : pc + 1'b1;
  assign digit_pop = routine_ends && (following == LOOP_INITIALISATION || following == DOUBLE_ADD);

  wire command_ends = busy && routine_ends && following == IDLE;

  always @(posedge clk) begin
    pc <= next_pc;
    done <= command_ends;
    result_valid <= command_ends && multiplying;
    if (start) {multiplying, clearing} <= command[2:1];
    if (start && command[0]) point_cleared <= 0;  // what is validated is what will be multiplied
    if (command_ends && (clearing || multiplying)) point_cleared <= !multiplying;
    if (routine_ends) begin
      state <= following;
      last  <= following_last;
      if (state == COFACTOR_DOUBLE || state == DOUBLE_ADD) doublings <= doublings + 1'b1;
      else if (state != COFACTOR_ADD) doublings <= 0;
    end
    if (rst) begin
      state <= IDLE;
      last <= 0;
      done <= 0;
      result_valid <= 0;
      point_cleared <= 0;
    end
  end
endmodule
