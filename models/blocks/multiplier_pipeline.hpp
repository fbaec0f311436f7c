#pragma once

#include <algorithm>
#include <array>
#include <systemc>

#include "sim/probe.hpp"

namespace eccsim::blocks {

/// The arithmetic of a pipeline with no input registers and no accumulator, whose stages hold a `Result`. As
/// it stands, it delays a result that the core has computed; a design's own `issue` can compute it instead.
template <class Result>
struct PlainStages {
    using Inputs = Result;
    using Token = Result;
    struct Operands {};
    struct Accumulator {};

    static void issue(const Inputs& inputs, Operands& /*operands*/, Token& token) { token = inputs; }
    static void accumulate(const Token& /*token*/, Accumulator& /*sum*/) {}
};

/// A multiplier's stages, and the accumulator behind them. What is issued in cycle t reaches the accumulator
/// in cycle t + latency. Commands travel with their data, so issues may be spaced in any way. `Arithmetic`
/// has:
///   Inputs, Operands (its input registers), Token (what a stage holds; a default one is a bubble),
///   Accumulator; issue(const Inputs&, Operands&, Token&); accumulate(const Token&, Accumulator&);
///   add_probes(Probes&, const Pipeline&).
template <class Arithmetic>
class MultiplierPipeline : public sc_core::sc_module {
public:
    using Inputs = typename Arithmetic::Inputs;
    using Token = typename Arithmetic::Token;
    using Outputs = typename Arithmetic::Accumulator;
    static constexpr unsigned longest = 31;

    MultiplierPipeline(const sc_core::sc_module_name& name, unsigned latency, Arithmetic arithmetic = {})
        : sc_module(name), arithmetic_(std::move(arithmetic)), latency_(latency) {
        if (latency < 1 || latency > longest) throw std::invalid_argument("a pipeline has 1 to 31 stages");
    }

    const Outputs& outputs() const { return state_.accumulator; }
    /// What was issued `age` cycles ago. At `latency()` it is entering the accumulator.
    const Token& issued(unsigned age) const { return state_.ring[(state_.now - age) & longest]; }
    unsigned latency() const { return latency_; }

    void tick(const Inputs& inputs) {
        arithmetic_.accumulate(issued(latency_), state_.accumulator);
        arithmetic_.issue(inputs, state_.operands, state_.ring[state_.now & longest]);
        ++state_.now;
    }

    void reset() { state_ = {}; }

    void add_probes(Probes& probes) const { arithmetic_.add_probes(probes, *this); }

private:
    /// The stages are a ring, so nothing moves when the clock ticks.
    struct State {
        typename Arithmetic::Operands operands{};
        Outputs accumulator{};
        std::size_t now = 0;
        std::array<Token, longest + 1> ring{};
    };

    Arithmetic arithmetic_;
    unsigned latency_;
    State state_;
};

}  // namespace eccsim::blocks
