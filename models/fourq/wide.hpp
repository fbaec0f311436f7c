#pragma once

#include "sim/numbers.hpp"

namespace eccsim::fourq {

/// A 256-bit register of a datapath. Its arithmetic wraps.
struct Wide {
    Uint128 low = 0, high = 0;

    static Wide product(Uint128 a, Uint128 b) {
        const auto a0 = static_cast<std::uint64_t>(a), a1 = static_cast<std::uint64_t>(a >> 64);
        const auto b0 = static_cast<std::uint64_t>(b), b1 = static_cast<std::uint64_t>(b >> 64);
        const Uint128 first = Uint128{a0} * b0;
        const Uint128 second = Uint128{a0} * b1 + static_cast<std::uint64_t>(first >> 64);
        const Uint128 third = Uint128{a1} * b0 + static_cast<std::uint64_t>(second);
        return {third << 64 | static_cast<std::uint64_t>(first),
                Uint128{a1} * b1 + static_cast<std::uint64_t>(second >> 64) +
                    static_cast<std::uint64_t>(third >> 64)};
    }

    void operator+=(const Wide& other) {
        low += other.low;
        high += other.high + (low < other.low ? 1 : 0);
    }
    void operator-=(const Wide& other) {
        high -= other.high + (low < other.low ? 1 : 0);
        low -= other.low;
    }
    Integer integer() const { return (to_integer(high) << 128) + to_integer(low); }
};

}  // namespace eccsim::fourq
