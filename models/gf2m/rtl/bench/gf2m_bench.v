`timescale 1ns / 1ps
`include "gf2m_defaults.vh"

// Run it in the folder that holds rom/ and vectors/; +trace=FILE dumps.
module gf2m_bench #(
    parameter [571:0] POLYNOMIAL = `GF2M_POLYNOMIAL(`GF2M_DEGREE)
);
  wire clk, rst, finished, failed;

  bench_driver driver (
      .clk(clk),
      .rst(rst),
      .finished(finished),
      .failed(failed)
  );

  gf2m_host #(
      .POLYNOMIAL(POLYNOMIAL)
  ) host (
      .clk(clk),
      .rst(rst),
      .finished(finished),
      .failed(failed)
  );
endmodule
