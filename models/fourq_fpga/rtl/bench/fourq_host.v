`include "program.vh"
`include "vectors.vh"

// Runs the operations of `eccsim vectors` on the accelerator, and checks results and cycle counts.
// Everything follows `clk`, with no delays, so that C++ can drive it as well as fourq_bench.
module fourq_host #(
    parameter PIPELINE_DEPTH = `ECCSIM_CONFIG_PIPELINE_DEPTH
) (
    input  wire clk,
    input  wire rst,
    output wire finished,
    output reg  failed
);
  localparam OPERATIONS = `ECCSIM_OPERATIONS;
  localparam [2:0] VALIDATE = 3'd1;
  localparam [7:0] POINT_CELLS = 8'd0, RESULT_CELLS = 8'd4, CHECK_CELLS = 8'd8;
  localparam [2:0] WRITE = 3'd0, REQUEST = 3'd1, RUN = 3'd2, READ = 3'd3, CHECK = 3'd4, END = 3'd5;

  reg [2:0] commands[0:OPERATIONS-1];
  reg [31:0] latencies[0:OPERATIONS-1];
  reg [255:0] scalars[0:OPERATIONS-1], xs[0:OPERATIONS-1], ys[0:OPERATIONS-1];
  reg [255:0] result_xs[0:OPERATIONS-1], result_ys[0:OPERATIONS-1];

  initial begin
    $readmemh("vectors/command.hex", commands);
    $readmemh("vectors/cycles.hex", latencies);
    $readmemh("vectors/scalar.hex", scalars);
    $readmemh("vectors/x.hex", xs);
    $readmemh("vectors/y.hex", ys);
    $readmemh("vectors/result_x.hex", result_xs);
    $readmemh("vectors/result_y.hex", result_ys);
  end

  reg [2:0] state, beat;
  reg validating;  // each operation is two commands, and this is the first
  reg [31:0] operation, cycles;
  reg [255:0] scalar, read_x, read_y;

  wire [255:0] x = xs[operation], y = ys[operation];
  wire [511:0] point = {y, x};
  wire [2:0] command = validating ? VALIDATE : commands[operation];
  wire [7:0] cells = state == WRITE ? POINT_CELLS : validating ? CHECK_CELLS : RESULT_CELLS;
  wire [126:0] word;
  wire busy, done;

  fourq_top #(
      .PIPELINE_DEPTH(PIPELINE_DEPTH)
  ) dut (
      .clk(clk),
      .rst(rst),
      .request(state == REQUEST),
      .command(command),
      .scalar(scalar),
      .busy(busy),
      .done(done),
      .host_write(state == WRITE),
      .host_address(cells + {6'd0, beat[1:0]}),
      .host_write_data(point[128*beat[1:0]+:127]),
      .host_read_data(word)
  );

  assign finished = state == END;

  task fail(input [8*40-1:0] problem);
    begin
      $display("FAIL: operation %0d: %0s", operation, problem);
      failed <= 1;
    end
  endtask

  always @(posedge clk) begin
    beat <= 0;
    case (state)
      WRITE: begin
        scalar <= scalars[operation];
        if (beat == 3'd3) state <= REQUEST;
        else beat <= beat + 1'b1;
      end
      REQUEST: {state, cycles} <= {RUN, 32'd0};
      RUN:
      if (done) state <= READ;
      else if (cycles <= 2 * latencies[operation]) cycles <= cycles + 1;
      else begin
        fail("it never ends");
        state <= END;
      end
      READ: begin
        // The datapath has two forms of zero: 0 and p.
        read_x <= {read_y[127:0], read_x[255:128]};
        read_y <= {1'b0, &word ? 127'd0 : word, read_y[255:128]};
        if (beat == 3'd5) state <= CHECK;
        else beat <= beat + 1'b1;
      end
      CHECK: begin
        if (validating) begin
          if (read_x !== 0) fail("validation rejects the point");
        end else if (command[2]) begin
          if (read_x !== result_xs[operation] || read_y !== result_ys[operation])
            fail("the result is wrong");
          if (cycles != latencies[operation]) fail("the cycle count is wrong");
        end
        // A validation would discard the point that a clearing has left for the next command.
        validating <= !validating && command[2];
        if (validating) state <= REQUEST;
        else if (operation == OPERATIONS - 1) state <= END;
        else {state, operation} <= {WRITE, operation + 32'd1};
      end
      default: ;
    endcase
    if (rst) {state, beat, validating, operation, failed} <= {WRITE, 3'd0, 1'b1, 32'd0, 1'b0};
  end

  wire unused_busy = busy;
endmodule
