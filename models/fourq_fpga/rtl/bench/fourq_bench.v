`timescale 1ns / 1ps
`include "program.vh"

// Run it in the folder that holds rom/ and vectors/; +trace=FILE dumps.
module fourq_bench #(
    parameter PIPELINE_DEPTH = `ECCSIM_CONFIG_PIPELINE_DEPTH
);
  wire clk, rst, finished, failed;

  bench_driver driver (
      .clk(clk),
      .rst(rst),
      .finished(finished),
      .failed(failed)
  );

  fourq_host #(
      .PIPELINE_DEPTH(PIPELINE_DEPTH)
  ) host (
      .clk(clk),
      .rst(rst),
      .finished(finished),
      .failed(failed)
  );
endmodule
