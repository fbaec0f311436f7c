#pragma once

#include <cstddef>
#include <cstdint>

// The host port's registers, the same for every design. Addresses are in bytes, numbers little-endian.
namespace eccsim::registers {

constexpr std::uint64_t map_version = 1;

constexpr std::uint64_t version = 0x00;      ///< read: `map_version`
constexpr std::uint64_t cores = 0x08;        ///< read
constexpr std::uint64_t status = 0x10;       ///< read: the bits below
constexpr std::uint64_t command = 0x18;      ///< write: bits of `eccsim::command`; takes the operands
constexpr std::uint64_t acknowledge = 0x20;  ///< write 1: drops the oldest result
constexpr std::uint64_t interrupts = 0x28;   ///< read and write: the bits below
constexpr std::uint64_t cycles = 0x30;       ///< read: start to done of the oldest result
constexpr std::uint64_t reset = 0x38;        ///< write 1: abandons all work and results
constexpr std::uint64_t fifo_cycles = 0x40;  ///< read, on a design with FIFOs: their part of `cycles`

constexpr std::uint64_t status_busy = 1;
constexpr std::uint64_t status_done = 2;
constexpr std::uint64_t status_invalid_point =
    4;  ///< the last command did not multiply, and found it invalid
constexpr std::uint64_t status_result_invalid =
    8;  ///< the oldest result's own command found its point invalid
constexpr std::uint64_t status_result_infinity = 16;

constexpr std::uint64_t interrupt_done = 1;
constexpr std::uint64_t interrupt_ready = 2;  ///< while not busy

constexpr std::uint64_t window_bytes = 0x100;
constexpr std::uint64_t operands = 0x1000;
constexpr std::uint64_t results = 0x2000;
constexpr std::uint64_t end = 0x3000;

constexpr std::uint64_t operand(std::size_t index) { return operands + index * window_bytes; }
constexpr std::uint64_t result(std::size_t index) { return results + index * window_bytes; }

/// A number takes whole 64-bit words at the start of its window.
constexpr std::size_t bytes_of(int bits) { return static_cast<std::size_t>(bits + 63) / 64 * 8; }

}  // namespace eccsim::registers
