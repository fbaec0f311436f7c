`include "program.vh"

// Follows the scalar from its top one bit down, and counts through one routine of the ROM at a time.
module gf2m_controller #(
    parameter M = 163
) (
    input wire         clk,
    input wire         rst,
    input wire         start,
    input wire [M-1:0] scalar,

    output wire [`ECCSIM_ADDRESS_BITS-1:0] next_pc,
    output reg  [`ECCSIM_ADDRESS_BITS-1:0] pc,
    output reg                             key_bit,
    output reg                             zero_scalar,
    output reg                             ladder_ended,  // in the conversion's first cycle
    output wire                            busy,
    output reg                             done
);
  localparam INDEX_BITS = $clog2(M);
  localparam [2:0]
      IDLE = 3'd0,
      INITIALISATION = 3'd1,
      SAME_BIT = 3'd2,
      OTHER_BIT = 3'd3,
      DRAIN = 3'd4,
      NUMERATORS = 3'd5,
      INVERSION = 3'd6,
      COORDINATES = 3'd7;
`ifdef ECCSIM_ROUTINE_LADDER_DRAIN
  localparam [2:0] AFTER_LADDER = DRAIN;
`else
  localparam [2:0] AFTER_LADDER = NUMERATORS;  // one stage leaves nothing in flight
`endif

  reg [2:0] state, following;
  reg [`ECCSIM_ADDRESS_BITS-1:0] last, following_first, following_last;
  reg [M-1:0] key;
  reg [INDEX_BITS-1:0] index;  // of key_bit

  function [INDEX_BITS-1:0] top_one(input [M-1:0] value);
    integer i;
    begin
      top_one = 0;
      for (i = 1; i < M; i = i + 1) if (value[i]) top_one = i[INDEX_BITS-1:0];
    end
  endfunction

  wire routine_ends = pc == last;
  wire [INDEX_BITS-1:0] next_index = index - 1'b1;
  wire next_bit = key[next_index];

  always @* begin
    case (state)
      IDLE: following = start ? INITIALISATION : IDLE;
      INITIALISATION, SAME_BIT, OTHER_BIT:
      following = index == 0 ? AFTER_LADDER : next_bit == key_bit ? SAME_BIT : OTHER_BIT;
      DRAIN: following = NUMERATORS;
      NUMERATORS: following = INVERSION;
      INVERSION: following = COORDINATES;
      default: following = IDLE;
    endcase
  end

  always @* begin
    case (following)
      INITIALISATION: {following_first, following_last} = `ECCSIM_ROUTINE_INITIALISATION;
      SAME_BIT: {following_first, following_last} = `ECCSIM_ROUTINE_LADDER_STEP_SAME_BIT;
      OTHER_BIT: {following_first, following_last} = `ECCSIM_ROUTINE_LADDER_STEP_OTHER_BIT;
`ifdef ECCSIM_ROUTINE_LADDER_DRAIN
      DRAIN: {following_first, following_last} = `ECCSIM_ROUTINE_LADDER_DRAIN;
`endif
      NUMERATORS: {following_first, following_last} = `ECCSIM_ROUTINE_AFFINE_NUMERATORS;
      INVERSION: {following_first, following_last} = `ECCSIM_ROUTINE_INVERSION;
      COORDINATES: {following_first, following_last} = `ECCSIM_ROUTINE_AFFINE_COORDINATES;
      default: {following_first, following_last} = 0;  // word 0 does nothing
    endcase
  end

  assign busy = state != IDLE;
  assign next_pc = rst ? 0 : routine_ends ? following_first : pc + 1'b1;

  always @(posedge clk) begin
    pc <= next_pc;
    done <= routine_ends && state == COORDINATES;
    ladder_ended <= routine_ends && following == NUMERATORS;
    if (start) begin
      key <= scalar;
      index <= top_one(scalar);
      key_bit <= 1;
      zero_scalar <= scalar == 0;
    end
    if (routine_ends) begin
      state <= following;
      last  <= following_last;
      if (following == SAME_BIT || following == OTHER_BIT) {index, key_bit} <= {next_index, next_bit};
    end
    if (rst) begin
      state <= IDLE;
      last  <= 0;
      done  <= 0;
    end
  end
endmodule
