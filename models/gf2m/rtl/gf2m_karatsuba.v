// The hybrid Karatsuba multiplier: halves down to THRESHOLD bits, then schoolbook products.
module gf2m_karatsuba #(
    parameter N = 163,
    parameter THRESHOLD = 11,
    parameter LEVEL = 4,  // of combining, above the deepest threshold multipliers
    parameter [63:0] CUTS = 0  // see gf2m_multiplier
) (
    input  wire           clk,
    input  wire [   15:0] loads,
    input  wire [  N-1:0] a,
    input  wire [  N-1:0] b,
    output wire [2*N-2:0] product
);
  localparam integer SELECTED = {28'd0, CUTS[3:0]}, SPLIT = {28'd0, CUTS[7:4]};
  localparam integer BELOW = {28'd0, CUTS[4*LEVEL+4+:4]}, COMBINED = {28'd0, CUTS[4*LEVEL+8+:4]};
  localparam LOW = (N + 1) / 2, HIGH = N / 2;

  generate
    if (N <= THRESHOLD) begin : leaf
      wire [N-1:0] split_a, split_b;

      gf2m_stages #(2 * N, SELECTED, SPLIT) split (
          .clk(clk),
          .loads(loads),
          .in({a, b}),
          .out({split_a, split_b})
      );

      gf2m_schoolbook #(N, SPLIT, COMBINED) schoolbook (
          .clk(clk),
          .loads(loads),
          .a(split_a),
          .b(split_b),
          .product(product)
      );
    end else begin : halves
      wire [2*LOW-2:0] lows, sums;
      wire [2*HIGH-2:0] highs;

      gf2m_karatsuba #(LOW, THRESHOLD, LEVEL - 1, CUTS) low (
          .clk(clk),
          .loads(loads),
          .a(a[LOW-1:0]),
          .b(b[LOW-1:0]),
          .product(lows)
      );

      gf2m_karatsuba #(HIGH, THRESHOLD, LEVEL - 1, CUTS) high (
          .clk(clk),
          .loads(loads),
          .a(a[N-1:LOW]),
          .b(b[N-1:LOW]),
          .product(highs)
      );

      gf2m_karatsuba #(LOW, THRESHOLD, LEVEL - 1, CUTS) sum (
          .clk(clk),
          .loads(loads),
          .a(a[LOW-1:0] ^ {{LOW - HIGH{1'b0}}, a[N-1:LOW]}),
          .b(b[LOW-1:0] ^ {{LOW - HIGH{1'b0}}, b[N-1:LOW]}),
          .product(sums)
      );

      wire [2*LOW-2:0] middle = sums ^ lows ^ {{2 * (LOW - HIGH) {1'b0}}, highs};

      gf2m_stages #(2 * N - 1, BELOW, COMBINED) combined (
          .clk(clk),
          .loads(loads),
          .in({highs, 1'b0, lows} ^ {{2 * N - 3 * LOW{1'b0}}, middle, {LOW{1'b0}}}),
          .out(product)
      );
    end
  endgenerate
endmodule
