#pragma once

#include <string>
#include <systemc>

#include "sim/probe.hpp"

namespace eccsim::blocks {

/// Two operand registers, an adder and its result register. An operation works on the operands loaded in
/// earlier cycles, and its result shows in the next. `Arithmetic` has:
///   Word; Command (a default one holds the result); Result, with a member `value` of `word_bits` bits;
///   bool apply(const Command&, const Word& a, const Word& b, Result&), which says whether it did anything.
template <class Arithmetic>
class AdderPath : public sc_core::sc_module {
public:
    using Word = typename Arithmetic::Word;
    using Outputs = typename Arithmetic::Result;
    struct Inputs {
        /// What each operand register takes; null to hold.
        const Word *a = nullptr, *b = nullptr;
        typename Arithmetic::Command command{};
    };

    explicit AdderPath(const sc_core::sc_module_name& name, Arithmetic arithmetic = {})
        : sc_module(name), arithmetic_(std::move(arithmetic)) {}

    const Outputs& outputs() const { return state_.result; }
    /// For probes: the operand registers, and whether the adder worked in the last cycle.
    std::pair<Word, Word> operands() const { return {state_.a, state_.b}; }
    bool fresh() const { return state_.fresh; }

    void tick(const Inputs& inputs) {
        state_.fresh = arithmetic_.apply(inputs.command, state_.a, state_.b, state_.result);
        if (inputs.a != nullptr) state_.a = *inputs.a;
        if (inputs.b != nullptr) state_.b = *inputs.b;
    }

    void reset() { state_ = {}; }

    void add_probes(Probes& probes) const {
        const std::string valid = std::string(basename()) + "_valid";
        probes.add(valid, 1, "the adder worked in the last cycle", [this] { return state_.fresh; });
        probes.add(
            std::string(basename()) + "_result", Arithmetic::word_bits, "the adder's result register",
            [this] { return state_.result.value; }, valid);
    }

private:
    struct State {
        Word a{}, b{};
        Outputs result{};
        bool fresh = false;
    };

    Arithmetic arithmetic_;
    State state_;
};

}  // namespace eccsim::blocks
