`timescale 1ns / 1ps
`include "program.vh"

// Clock, reset and waveform. Run it in the folder that holds rom/ and vectors/; +trace=FILE dumps.
module fourq_bench #(
    parameter PIPELINE_DEPTH = `ECCSIM_CONFIG_PIPELINE_DEPTH
);
  reg clk = 0, rst = 1;
  reg [8*256-1:0] trace;
  wire finished, failed;

  fourq_host #(
      .PIPELINE_DEPTH(PIPELINE_DEPTH)
  ) host (
      .clk(clk),
      .rst(rst),
      .finished(finished),
      .failed(failed)
  );

  initial forever #5 clk = !clk;

  initial begin
    if ($value$plusargs("trace=%s", trace)) begin
      $dumpfile(trace);
      $dumpvars;
    end
    #20 rst = 0;
  end

  always @(posedge clk) begin
    if (!rst && finished) begin
      if (!failed) $display("PASS: every result and cycle count is right");
      $finish;
    end
  end
endmodule
