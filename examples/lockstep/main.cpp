// The Verilated FourQ core and the pin-level model on one clock, compared after every edge.
// `lockstep SIGNAL CYCLE` plants a fault in the RTL first.
#include <Vfourq.h>

#include <iostream>

#include "checker.hpp"
#include "fourq_fpga/design.hpp"
#include "host.hpp"
#include "sim/errors.hpp"

namespace {

int simulate(const std::vector<std::string>& fault) {
    sc_core::sc_clock clock("clock", 10, sc_core::SC_NS);
    Vfourq rtl("rtl");

    const eccsim::Design& design = eccsim::fourq_fpga::design();
    const std::int64_t depth = RtlSignal("PIPELINE_DEPTH").read().get_si();
    const eccsim::Config config = design.configure({{"pipeline_depth", depth}});
    eccsim::blocks::PinAccelerator model("model", *design.hardware(config, design.compile(config)));

    const auto workload = design.workload(config);
    Host host("host", clock, model, rtl, *workload);
    Checker checker("checker", model.probes());
    checker.clk(clock);
    checker.reset(host.reset);
    if (!fault.empty())
        checker.upset = {RtlSignal(fault[0]), eccsim::parse_integer(fault[1], "the cycle", 32).get_ui()};

    sc_core::sc_report_handler::set_actions("/OSCI/SystemC", sc_core::SC_INFO, sc_core::SC_DO_NOTHING);
    sc_core::sc_start();
    rtl.final();
    if (checker.differs || !host.passed) return 1;
    std::cout << "PASS: " << checker.signals() << " signals agree in " << checker.cycles << " cycles ("
              << checker.values << " values)\n";
    return 0;
}

}  // namespace

int sc_main(int argc, char** argv) {
    try {
        if (argc != 1 && argc != 3) throw std::invalid_argument("give no arguments, or SIGNAL CYCLE");
        return simulate({argv + 1, argv + argc});
    } catch (const std::exception& error) {
        std::cerr << "lockstep: " << error.what() << '\n';
        return 2;
    }
}
