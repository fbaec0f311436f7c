#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "sim/numbers.hpp"

namespace eccsim {

/// A signal that a trace shows and `validate` compares. It is read between cycles, so it costs nothing in a
/// run that is not traced.
struct Probe {
    std::string name;
    int bits = 1;
    std::string meaning;
    /// The one-bit probe that says when this one matters; empty if it always does.
    std::string valid_when;
    std::function<Integer()> read;
};

class Probes {
public:
    /// `read` returns a bool, an unsigned integer, an array of 64-bit limbs or an Integer.
    template <class Read>
    void add(std::string name, int bits, std::string meaning, Read read, std::string valid_when = {}) {
        list_.push_back({std::move(name), bits, std::move(meaning), std::move(valid_when), [read] {
                             if constexpr (std::is_integral_v<decltype(read())>) {
                                 return to_integer(static_cast<Uint128>(read()));
                             } else {
                                 return to_integer(read());
                             }
                         }});
    }

    const std::vector<Probe>& list() const { return list_; }

private:
    std::vector<Probe> list_;
};

/// The probes of one unit: a scope of the trace.
struct ProbeScope {
    std::string name;
    /// The name without its number: `core`, `host`, or the front unit's.
    std::string unit;
    Probes probes;
};

/// Bits needed to hold values up to `largest`.
constexpr int bits_for(std::uint64_t largest) { return largest < 2 ? 1 : 1 + bits_for(largest / 2); }

}  // namespace eccsim
