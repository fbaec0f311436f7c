#pragma once

#include "sim/numbers.hpp"

namespace eccsim::fourq {

/// A 256-bit register of a datapath. Its arithmetic wraps.
struct Wide {
    Uint128 low = 0, high = 0;

    static Wide product(Uint128 a, Uint128 b) {
        const auto lower = [](Uint128 value) { return value << 64 >> 64; };
        Wide sum{lower(a) * lower(b), (a >> 64) * (b >> 64)};
        for (const Uint128 cross : {lower(a) * (b >> 64), (a >> 64) * lower(b)})
            sum += {cross << 64, cross >> 64};
        return sum;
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
