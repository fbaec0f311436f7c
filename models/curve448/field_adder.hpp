#pragma once

#include <systemc>

#include "curve448/architecture.hpp"
#include "sim/numbers.hpp"

namespace eccsim::curve448 {

/// 2^448 - 2^224 - 1
constexpr std::uint32_t prime_word(int index) { return index == words / 2 ? 0xfffffffe : 0xffffffff; }

inline Integer to_integer(const Words& element) {
    Integer value;
    mpz_import(value.get_mpz_t(), words, -1, sizeof element[0], 0, 0, element.data());
    return value;
}

/// Two DSP blocks, a word a cycle: one forms s = a ± b and the other s ∓ p. Both are stored, and the last
/// carry says which counts. A sum between p and 2^448 stays as it is; the product that it feeds reduces it.
class FieldAdder : public sc_core::sc_module {
public:
    struct Task {
        unsigned a = 0, b = 0, to = 0;
        bool subtract = false;
    };
    struct Outputs {
        bool valid = false;
        unsigned to = 0;
        int word = 0;
        std::uint32_t sum = 0, corrected = 0;
        bool carry = false;
    };

    /// The operand registers.
    struct Operands {
        bool valid = false;
        Task task;
        int word = 0;
        std::uint32_t a = 0, b = 0;
    };

    explicit FieldAdder(const sc_core::sc_module_name& name) : sc_module(name) {}

    const Outputs& outputs() const { return state_.out; }
    const Operands& operands() const { return state_.in; }

    /// Its first read is in this same cycle.
    void start(const Task& task) {
        state_.task = task;
        state_.word = 0;
    }

    /// `read(slot, word)` is a port of memory A.
    template <class Read>
    void tick(const Read& read) {
        auto& [task, word, in, out, correction_carry] = state_;
        out.valid = in.valid;
        if (in.valid) {
            const std::uint64_t carry = in.word > 0 && out.carry ? 1 : 0;
            const std::uint64_t p =
                std::uint64_t{prime_word(in.word)} + (in.word > 0 && correction_carry ? 1 : 0);
            const std::uint64_t sum = in.task.subtract ? in.a - carry - in.b : in.a + carry + in.b;
            const std::uint64_t low = static_cast<std::uint32_t>(sum),
                                corrected = in.task.subtract ? low + p : low - p;
            out = {true,
                   in.task.to,
                   in.word,
                   static_cast<std::uint32_t>(sum),
                   static_cast<std::uint32_t>(corrected),
                   sum >> 32 != 0};
            correction_carry = corrected >> 32 != 0;
        }
        in.valid = word < words;
        if (!in.valid) return;
        in = {true, task, word, read(task.a, word), read(task.b, word)};
        ++word;
    }

    void reset() { state_ = {}; }

private:
    struct State {
        Task task;
        int word = words;
        Operands in;
        Outputs out;
        bool correction_carry = false;
    };

    State state_;
};

}  // namespace eccsim::curve448
