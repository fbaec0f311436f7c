#pragma once

#include <ostream>
#include <string>
#include <systemc>
#include <utility>

namespace eccsim::blocks {

/// A block's inputs or outputs, in a form that an `sc_signal` can carry. Every write counts as a change.
template <class Fields>
struct Bundle {
    Fields value{};

    bool operator==(const Bundle& /*other*/) const { return false; }
    friend std::ostream& operator<<(std::ostream& out, const Bundle& /*bundle*/) { return out << "bundle"; }
    /// Trace the block's probes instead.
    friend void sc_trace(sc_core::sc_trace_file* /*file*/, const Bundle& /*bundle*/,
                         const std::string& /*name*/) {}
};

/// Gives any block a clock and ports, for use beside ordinary SystemC. It ticks on each rising edge.
template <class Block>
class Clocked : public sc_core::sc_module {
public:
    using Inputs = Bundle<typename Block::Inputs>;
    using Outputs = Bundle<typename Block::Outputs>;

    sc_core::sc_in<bool> clk{"clk"};
    sc_core::sc_in<Inputs> in{"in"};
    sc_core::sc_out<Outputs> out{"out"};
    Block block;

    /// The arguments are those of the block, after its name.
    template <class... Arguments>
    explicit Clocked(const sc_core::sc_module_name& name, Arguments&&... arguments)
        : sc_module(name), block("block", std::forward<Arguments>(arguments)...) {
        SC_METHOD(on_edge);
        sensitive << clk.pos();
    }

private:
    SC_HAS_PROCESS(Clocked);

    /// The run at initialisation only shows the first outputs.
    void on_edge() {
        if (clk.posedge()) block.tick(in.read().value);
        out.write({block.outputs()});
    }
};

}  // namespace eccsim::blocks
