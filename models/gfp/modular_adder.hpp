#pragma once

#include <systemc>

#include "blocks/memory.hpp"
#include "gfp/field_setup.hpp"

namespace eccsim::gfp {

/// Each operand has a page of words. The second read port only loads the high-speed multiplier.
using Ram = blocks::Memory<std::uint64_t, 2, 1, 1>;
constexpr unsigned page_words = 64, ram_words = 32 * page_words;
constexpr unsigned address_of(unsigned cell, int word) { return cell * page_words + word; }

/// Adds or subtracts modulo p through the RAM, which moves one word a cycle. For each word it reads a, reads
/// b and writes; it decides on the correction; for each word it reads and writes again, corrected or not; it
/// reports done.
class ModularAdder : public sc_core::sc_module {
public:
    struct Task {
        unsigned a = 0, b = 0, to = 0;
        bool subtract = false;
        /// The high-speed multiplier's words, which take the place of a.
        const Words* product = nullptr;
        /// A product's bit above its last word.
        bool overflow = false;
    };

    ModularAdder(const sc_core::sc_module_name& name, const FieldSetup& field)
        : sc_module(name), field_(field) {}

    bool busy() const { return state_.step != Step::idle; }
    bool reporting() const { return state_.step == Step::report; }
    unsigned destination() const { return state_.task.to; }

    void start(const Task& task) { state_ = {task, Step::read_a}; }
    void reset() { state_ = {}; }

    /// What it asks of the RAM in this cycle, in which `data` is the RAM's output.
    void drive(std::uint64_t data, Ram::Inputs& ram) const {
        const auto& [task, step, word, a, carry, below_prime, correct] = state_;
        if (step == Step::read_a) ram.read[0] = address_of(task.a, word);
        if (step == Step::read_b) ram.read[0] = address_of(task.b, word);
        if (step == Step::read_back) ram.read[0] = address_of(task.to, word);
        if (step == Step::write || step == Step::write_back) {
            ram.write[0] = {true, address_of(task.to, word),
                            static_cast<std::uint64_t>(total(data)) & field_.mask()};
        }
    }

    /// The cycles before the report, if it has only just started; otherwise none.
    int skippable() const {
        return state_.step == Step::read_a && state_.word == 0 ? 5 * field_.words + 1 : 0;
    }

    /// Leaves in the RAM what that many ticks would.
    void skip_to_the_report(Ram& ram) {
        const Task& task = state_.task;
        const int words = field_.words;
        Limbs value = field_.gather(
            task.product != nullptr ? task.product->data() : &ram.at(address_of(task.a, 0)), words);
        const Limbs b = field_.gather(&ram.at(address_of(task.b, 0)), words);
        task.subtract ? field_.subtract(value, value, b) : field_.add(value, value, b, task.overflow);
        for (int j = 0; j < words; ++j) ram.load(address_of(task.to, j), field_.word(value, j));
        state_.step = Step::report;
    }

    void tick(std::uint64_t data) {
        State& s = state_;
        switch (s.step) {
            case Step::idle: break;
            case Step::read_a: s.step = Step::read_b; break;
            case Step::read_b:
                s.a = s.task.product != nullptr ? (*s.task.product)[s.word] : data;
                s.step = Step::write;
                break;
            case Step::write: {
                const std::uint64_t sum = static_cast<std::uint64_t>(total(data)) & field_.mask(),
                                    p = field_.prime_words[s.word];
                s.below_prime = sum < p || (sum == p && s.below_prime);
                return next_word(data, Step::read_a, Step::decide);
            }
            case Step::decide:
                s.correct = s.task.subtract ? s.carry : s.carry || s.task.overflow || !s.below_prime;
                s.carry = false;
                s.step = Step::read_back;
                break;
            case Step::read_back: s.step = Step::write_back; break;
            case Step::write_back: return next_word(data, Step::read_back, Step::report);
            case Step::report: s.step = Step::idle; break;
        }
    }

private:
    enum class Step { idle, read_a, read_b, write, decide, read_back, write_back, report };
    struct State {
        Task task;
        Step step = Step::idle;
        int word = 0;
        std::uint64_t a = 0;
        /// A carry or a borrow.
        bool carry = false;
        bool below_prime = false, correct = false;
    };

    /// This word of a ± b, or of the result ∓ p, with the carry or borrow above it.
    Uint128 total(std::uint64_t data) const {
        const State& s = state_;
        const bool first_pass = s.step == Step::write;
        const Uint128 left = first_pass ? s.a : data;
        const Uint128 right = Uint128{first_pass  ? data
                                      : s.correct ? field_.prime_words[s.word]
                                                  : 0} +
                              (s.carry ? 1 : 0);
        return s.task.subtract == first_pass ? left - right : left + right;
    }

    void next_word(std::uint64_t data, Step again, Step after) {
        state_.carry = total(data) > field_.mask();
        const bool last = ++state_.word == field_.words;
        if (last) state_.word = 0;
        state_.step = last ? after : again;
    }

    const FieldSetup& field_;
    State state_;
};

}  // namespace eccsim::gfp
