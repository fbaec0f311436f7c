#pragma once

#include <cstdint>

#include "sim/config.hpp"

// What the compiler, the core and the cost model must agree on.
namespace eccsim::fourq_asic {

constexpr int most_multipliers = 4;
constexpr int adder_latency = 1;

/// Registers that the host and the address recoder know. Each holds an element of GF(p²).
namespace cell {
constexpr unsigned point_x = 0, point_y = 1, result_x = 2, result_y = 3;
/// The main loop's X, Y and Z.
constexpr unsigned q = 4;
constexpr unsigned placeholders = 92, table = 96, count = 128;
constexpr unsigned entry_size = 4;
}  // namespace cell

enum class AdderOp : std::uint8_t { idle, add, sub, negate, conjugate, apply_sign, copy };

/// An entry is (X + Y, Y - X, 2Z, 2dT). For a minus digit the first two swap, and the adder negates the last.
constexpr unsigned recode(unsigned address, unsigned digit) {
    const unsigned member = address - cell::placeholders;
    if (member >= cell::entry_size) return address;
    return cell::table + (digit & 7) * cell::entry_size +
           (member < 2 && (digit & 8) == 0 ? member ^ 1 : member);
}

struct Architecture {
    int pipeline_depth = 3;
    bool forwarding = true;
    int multipliers = 1, read_ports = 4, write_ports = 2;

    static Architecture of(const Config& config) {
        return {config.integer("pipeline_depth"), config.flag("forwarding"), config.integer("multipliers"),
                config.integer("read_ports"), config.integer("write_ports")};
    }
};

}  // namespace eccsim::fourq_asic
