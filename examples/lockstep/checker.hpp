#pragma once

#include <cstdint>
#include <iostream>
#include <map>
#include <optional>
#include <set>
#include <systemc>
#include <vector>

#include "rtl_signals.hpp"
#include "sim/probe.hpp"

/// Compares each probe of the model with the RTL's signal after every rising edge, and stops the simulation
/// at the first difference. It looks half a cycle later, when both have settled.
class Checker : public sc_core::sc_module {
public:
    /// A planted fault: this register of the RTL has its lowest bit flipped in this cycle.
    struct Upset {
        RtlSignal signal;
        std::uint64_t cycle;
    };

    sc_core::sc_in<bool> clk{"clk"}, reset{"reset"};
    std::optional<Upset> upset;
    std::uint64_t cycles = 0, values = 0;
    bool differs = false;

    Checker(const sc_core::sc_module_name& name, const std::vector<eccsim::ProbeScope>& scopes)
        : sc_module(name) {
        // The host gives both sides the inputs, and compares the results that it reads.
        const std::set<std::string> at_the_host{"start", "command",  "scalar",  "x",
                                                "y",     "result_x", "result_y"};
        for (const auto& scope : scopes) {
            for (const auto& probe : scope.probes.list()) {
                if (!probe.view && at_the_host.count(probe.name) == 0)
                    pairs_.emplace(probe.name, Pair{probe, RtlSignal(probe.name)});
            }
        }
        SC_METHOD(compare);
        sensitive << clk.neg();
        dont_initialize();
    }

    std::size_t signals() const { return pairs_.size(); }

private:
    SC_HAS_PROCESS(Checker);

    struct Pair {
        eccsim::Probe model;
        RtlSignal rtl;
    };

    void compare() {
        if (reset.read()) return;
        if (upset && upset->cycle == cycles) upset->signal.flip_lowest_bit();
        for (const auto& [name, pair] : pairs_) {
            const std::string& valid = pair.model.valid_when;
            if (!valid.empty() && pairs_.at(valid).model.read() == 0) continue;
            ++values;
            const eccsim::Integer expected = pair.model.read(), actual = pair.rtl.read();
            if (expected == actual) continue;
            std::cout << "MISMATCH in cycle " << cycles << ": " << name << " is " << eccsim::hex(actual)
                      << " in the RTL, and " << eccsim::hex(expected) << " in the model\n";
            differs = true;
        }
        ++cycles;
        if (differs) sc_core::sc_stop();
    }

    std::map<std::string, Pair> pairs_;
};
