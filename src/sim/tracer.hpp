#pragma once

#include <functional>
#include <memory>
#include <string>
#include <systemc>
#include <vector>

#include "sim/clock.hpp"
#include "sim/probe.hpp"

namespace eccsim {

/// Writes probes to a VCD file, one scope for each unit, under a top-level `clk`. The clock rises in the
/// middle of each cycle of the model, and the probes take that cycle's values on the edge, as registers
/// would. A probe holds its last value while it does not matter.
class Tracer : public sc_core::sc_module {
public:
    /// `settle(n)` must bring every probed unit to cycle n. SystemC adds ".vcd" to `path_stem`.
    Tracer(const sc_core::sc_module_name& name, const std::string& path_stem, const ClockDomain& clock,
           std::vector<ProbeScope> scopes, std::function<void(Cycles)> settle);
    ~Tracer() override { close(); }

    /// Traces no cycle from this one on.
    void stop_at(Cycles cycle) { last_ = cycle; }
    void close();

private:
    SC_HAS_PROCESS(Tracer);

    struct Channel {
        const Probe* probe;
        const Probe* valid;
        Integer value;
        bool level = false;
        std::unique_ptr<sc_dt::sc_bv_base> vector;
    };

    void on_edge();
    void sample();

    ClockDomain clock_;
    std::vector<ProbeScope> scopes_;
    std::function<void(Cycles)> settle_;
    std::vector<std::unique_ptr<Channel>> channels_;
    sc_core::sc_trace_file* file_;
    bool clk_ = false;
    Cycles last_ = ~Cycles{0};
};

}  // namespace eccsim
