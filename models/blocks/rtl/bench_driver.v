`timescale 1ns / 1ps

// Clock, reset, waveform and verdict for a design's host. +trace=FILE dumps.
module bench_driver (
    output reg  clk = 0,
    output reg  rst = 1,
    input  wire finished,
    input  wire failed
);
  reg [8*256-1:0] trace;
  reg [63:0] cycles = 0;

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
      if (!failed) $display("PASS: every result and cycle count is right, in %0d cycles", cycles);
      $finish;
    end else if (!rst) cycles <= cycles + 1;
  end
endmodule
