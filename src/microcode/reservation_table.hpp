#pragma once

#include <cstdint>
#include <vector>

#include "microcode/machine.hpp"

namespace eccsim::microcode {

/// How much of each resource is taken in each cycle.
class ReservationTable {
public:
    explicit ReservationTable(const Machine& machine) : machine_(machine), taken_(machine.resources.size()) {}

    /// `cycle` itself if the form fits there; otherwise a later cycle, with no fit before it.
    int skip_conflict(const Form& form, int cycle) const {
        for (const auto& use : form.uses) {
            const auto& taken = taken_[use.resource];
            const int capacity = machine_.resources[use.resource].capacity;
            const int known = static_cast<int>(taken.size());
            for (int at = cycle + use.end < known ? cycle + use.end : known; at > cycle + use.begin; --at) {
                if (taken[at - 1] >= capacity) return at - use.begin;
            }
        }
        return cycle;
    }

    /// Takes the resources, unless the form's own uses together exceed one of them.
    bool try_reserve(const Form& form, int cycle) {
        if (change(form, cycle, 1)) return true;
        release(form, cycle);
        return false;
    }

    void release(const Form& form, int cycle) { change(form, cycle, -1); }

private:
    bool change(const Form& form, int cycle, int amount) {
        bool within = true;
        for (const auto& use : form.uses) {
            auto& taken = taken_[use.resource];
            if (static_cast<int>(taken.size()) < cycle + use.end) taken.resize(cycle + use.end);
            for (int at = cycle + use.begin; at < cycle + use.end; ++at) {
                taken[at] = static_cast<std::int16_t>(taken[at] + amount);
                within = within && taken[at] <= machine_.resources[use.resource].capacity;
            }
        }
        return within;
    }

    const Machine& machine_;
    std::vector<std::vector<std::int16_t>> taken_;
};

}  // namespace eccsim::microcode
