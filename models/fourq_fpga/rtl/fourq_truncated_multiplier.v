// The paper's Algorithm 3, with its shift of 68 and mask of 16 bits corrected to 69 and 17.
// A row is 17 bits of the factor times the operand: 11 cycles down the DSP chain, then 3 in the adder.
// Hold the inputs while `run` is high; one product may follow another at once.
module fourq_truncated_multiplier (
    input  wire         clk,
    input  wire         run,
    input  wire         long_product,  // 12 rows for `high`; otherwise 4 for `low`
    input  wire [255:0] long_operand,
    input  wire [ 63:0] short_operand,
    output reg  [  3:0] row,
    input  wire [ 16:0] factor_word,   // this row's
    output wire         finishing,
    output wire [ 63:0] high,          // floor(product / 2^256) mod 2^64, while finishing
    output wire [ 63:0] low            // product mod 2^64, from the next cycle on
);
  localparam DSPS = 11;
  localparam [3:0] ADD_LOW = 4'd11, ADD_MIDDLE = 4'd12, ADD_HIGH = 4'd13;

  reg [3:0] step;
  assign finishing = step == ADD_HIGH && row == (long_product ? 4'd11 : 4'd3);

  always @(posedge clk) begin
    if (!run || finishing) {row, step} <= 0;
    else if (step == ADD_HIGH) {row, step} <= {row + 1'b1, 4'd0};
    else step <= step + 1'b1;
  end

  // Each DSP block keeps 24 bits of the row, and passes 17 up the chain.
  wire [263:0] long_words = {8'd0, long_operand}, short_words = {200'd0, short_operand};

  genvar j;
  generate
    for (j = 0; j < DSPS; j = j + 1) begin : dsp
      reg  [40:0] p;
      wire [23:0] operand_word = long_product ? long_words[24*j+:24] : short_words[24*j+:24];
      wire [16:0] carry_in;
      if (j == 0) begin : first
        assign carry_in = 0;
      end else begin : chained
        assign carry_in = dsp[j-1].p[40:24];
      end
      always @(posedge clk)
        if (run) p <= {17'd0, operand_word} * {24'd0, factor_word} + {24'd0, carry_in};
    end
  endgenerate

  // sum = (sum >> 17) + row, a third at a time. Each third reads only bits that are still the old ones.
  reg [93:0] sum_low, sum_middle, sum_high;
  reg [67:0] shifted_out;
  reg carry;

  function [94:0] add_third(input [93:0] old, input [93:0] part, input carry_in);
    add_third = {1'b0, row == 0 ? 94'd0 : old} + {1'b0, part} + {94'd0, carry_in};
  endfunction

  always @(posedge clk) begin
    if (step >= ADD_LOW) begin : add
      reg [281:0] part, old;
      part = {
        1'b0, dsp[10].p, dsp[9].p[23:0], dsp[8].p[23:0], dsp[7].p[23:0], dsp[6].p[23:0], dsp[5].p[23:0],
        dsp[4].p[23:0], dsp[3].p[23:0], dsp[2].p[23:0], dsp[1].p[23:0], dsp[0].p[23:0]
      };
      old = {17'd0, sum_high, sum_middle, sum_low[93:17]};
      case (step)
        ADD_LOW: {carry, sum_low} <= add_third(old[93:0], part[93:0], 1'b0);
        ADD_MIDDLE: {carry, sum_middle} <= add_third(old[187:94], part[187:94], carry);
        default: begin
          {carry, sum_high} <= add_third(old[281:188], part[281:188], carry);
          shifted_out <= {sum_low[16:0], shifted_out[67:17]};
        end
      endcase
    end
  end

  wire [187:0] sum = {sum_middle, sum_low};
  assign high = sum[69+:64];
  assign low  = shifted_out[63:0];
  wire unused_bits = &{1'b0, sum};
endmodule
