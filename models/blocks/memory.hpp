#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <systemc>
#include <vector>

#include "sim/probe.hpp"

namespace eccsim::blocks {

/// What a read gets from a cell that is written in the same cycle.
enum class Collision { old_value, new_value };

/// One bank of RAM, or a register file. Data addressed in cycle t shows in cycle t + ReadLatency; with no
/// latency, use `at`. If two ports write one cell, the higher port wins.
template <class Word, int ReadPorts, int WritePorts, int ReadLatency, Collision Order = Collision::old_value>
class Memory : public sc_core::sc_module {
public:
    struct Write {
        bool enable = false;
        unsigned address = 0;
        Word data{};
    };
    struct Inputs {
        std::array<unsigned, ReadPorts> read{};
        std::array<Write, WritePorts> write{};
    };
    using Outputs = std::array<Word, ReadPorts>;

    /// Addresses wrap at `words`, which is a power of two, so no ROM can reach outside.
    Memory(const sc_core::sc_module_name& name, unsigned words)
        : sc_module(name), cells_(words), mask_(words - 1) {
        if (words == 0 || (words & mask_) != 0)
            throw std::invalid_argument("a memory's size must be a power of two");
    }

    const Outputs& outputs() const { return state_.ring[state_.now]; }

    void tick(const Inputs& inputs) {
        if constexpr (Order == Collision::new_value) write(inputs);
        if constexpr (ReadLatency > 0) {
            state_.now = (state_.now + 1) % ring_size;
            Outputs& read = state_.ring[(state_.now + ReadLatency - 1) % ring_size];
            for (int port = 0; port < ReadPorts; ++port) read[port] = at(inputs.read[port]);
        }
        if constexpr (Order == Collision::old_value) write(inputs);
    }

    /// Clears the output registers; the cells keep their contents.
    void reset() { state_ = {}; }

    const Word& at(unsigned address) const { return cells_[address & mask_]; }
    /// For the host and for power-up; with no latency, also a write port, for a core that orders them itself.
    void load(unsigned address, const Word& value) { cells_[address & mask_] = value; }

    /// Adds `name`, `name_address` and `name_data`. `port` returns this cycle's Write.
    template <class Port>
    void add_write_probes(Probes& probes, const std::string& name, int word_bits, Port port) const {
        probes.add(name, 1, "a word is written at the end of this cycle", [port] { return port().enable; });
        probes.add(
            name + "_address", bits_for(mask_), "the cell written", [port] { return port().address; }, name);
        probes.add(
            name + "_data", word_bits, "the word written", [port] { return port().data; }, name);
        probes.declare_write(name);
    }

private:
    /// The output registers are a ring, so nothing moves when the clock ticks. It has room to spare, so that
    /// one cycle's outputs can still be read after its tick.
    static constexpr std::size_t ring_size = 2 * std::max(1, ReadLatency);
    struct State {
        std::array<Outputs, ring_size> ring{};
        std::size_t now = 0;
    };

    void write(const Inputs& inputs) {
        for (const Write& port : inputs.write) {
            if (port.enable) load(port.address, port.data);
        }
    }

    State state_;
    std::vector<Word> cells_;
    unsigned mask_;
};

}  // namespace eccsim::blocks
