#pragma once

#include <map>
#include <string>
#include <vector>

#include "sim/numbers.hpp"

namespace eccsim {

/// Counters summed over the units of an accelerator.
struct Statistics {
    struct Routine {
        std::string name;
        std::uint64_t calls = 0;
        Cycles cycles = 0;
    };

    /// In ROM order.
    std::vector<Routine> routines;
    /// Cycles in which a core was running.
    Cycles core_cycles = 0;
    /// Cycles of work by `multiplier`, `adder` and `memory`; a part of a unit's ports counts in part.
    std::map<std::string, double> busy_cycles;
    std::uint64_t front_calls = 0;
    Cycles front_cycles = 0;

    void add_routine(const std::string& name, std::uint64_t calls, Cycles cycles) {
        for (auto& routine : routines) {
            if (routine.name != name) continue;
            routine.calls += calls;
            routine.cycles += cycles;
            return;
        }
        routines.push_back({name, calls, cycles});
    }
};

}  // namespace eccsim
