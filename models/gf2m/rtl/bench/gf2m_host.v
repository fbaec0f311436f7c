`include "gf2m_defaults.vh"
`include "vectors.vh"

// Runs the operations of `eccsim vectors` on the accelerator, and checks results and cycle counts.
// Everything follows `clk`, with no delays, so that C++ can drive it as well as gf2m_bench.
module gf2m_host #(
    parameter [571:0] POLYNOMIAL = `GF2M_POLYNOMIAL(`GF2M_DEGREE)
) (
    input  wire clk,
    input  wire rst,
    output wire finished,
    output reg  failed
);
  localparam M = `GF2M_DEGREE, OPERATIONS = `ECCSIM_OPERATIONS;
  localparam [1:0] FETCH = 2'd0, REQUEST = 2'd1, RUN = 2'd2, END = 2'd3;

  reg [31:0] latencies[0:OPERATIONS-1];
  reg [M-1:0] scalars[0:OPERATIONS-1], xs[0:OPERATIONS-1], ys[0:OPERATIONS-1];
  reg [M-1:0] result_xs[0:OPERATIONS-1], result_ys[0:OPERATIONS-1];

  initial begin
    $readmemh("vectors/cycles.hex", latencies);
    $readmemh("vectors/scalar.hex", scalars);
    $readmemh("vectors/x.hex", xs);
    $readmemh("vectors/y.hex", ys);
    $readmemh("vectors/result_x.hex", result_xs);
    $readmemh("vectors/result_y.hex", result_ys);
  end

  reg [1:0] state;
  reg [31:0] operation, cycles;
  reg [M-1:0] scalar, x, y;
  wire [M-1:0] result_x, result_y;
  wire busy, done, infinity;

  gf2m_top #(
      .POLYNOMIAL(POLYNOMIAL)
  ) dut (
      .clk(clk),
      .rst(rst),
      .request(state == REQUEST),
      .scalar(scalar),
      .x(x),
      .y(y),
      .busy(busy),
      .done(done),
      .result_x(result_x),
      .result_y(result_y),
      .infinity(infinity)
  );

  assign finished = state == END;

  task fail(input [8*40-1:0] problem);
    begin
      $display("FAIL: operation %0d: %0s", operation, problem);
      failed <= 1;
    end
  endtask

  always @(posedge clk) begin
    case (state)
      FETCH: begin
        scalar <= scalars[operation];
        x <= xs[operation];
        y <= ys[operation];
        state <= REQUEST;
      end
      REQUEST: {state, cycles} <= {RUN, 32'd0};
      RUN:
      if (done) begin
        if (result_x !== result_xs[operation] || result_y !== result_ys[operation])
          fail("the result is wrong");
        // No point of the curve is (0, 0).
        else if (infinity !== (result_x == 0 && result_y == 0)) fail("the infinity flag is wrong");
        if (cycles != latencies[operation]) fail("the cycle count is wrong");
        if (operation == OPERATIONS - 1) state <= END;
        else {state, operation} <= {FETCH, operation + 32'd1};
      end else if (cycles <= 2 * latencies[operation]) cycles <= cycles + 1;
      else begin
        fail("it never ends");
        state <= END;
      end
      default: ;
    endcase
    if (rst) {state, operation, failed} <= {FETCH, 32'd0, 1'b0};
  end

  wire unused_busy = busy;
endmodule
