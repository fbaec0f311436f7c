#pragma once

#include <systemc>

#include "curve448/field_adder.hpp"

namespace eccsim::curve448 {

/// An element, with a word for what overflows it.
using Total = std::array<std::uint32_t, words + 1>;

/// The last two steps of a reduction.
void fold_overflow(Total& total);
void subtract_prime_if_possible(Total& total);

/// Loads two elements, sums their 16-bit products in one DSP lane a column, finishes, and stores. After each
/// row one operand rotates by a limb, and since 2^448 = 2^224 + 1 the limb that wraps is also added into the
/// middle.
class FieldMultiplier : public sc_core::sc_module {
public:
    struct Task {
        unsigned a = 0, b = 0, to = 0;
        bool feed_a = false, feed_b = false, store = false;
    };
    struct Outputs {
        bool valid = false;
        unsigned to = 0;
        int word = 0;
        std::uint32_t data = 0;
    };

    FieldMultiplier(const sc_core::sc_module_name& name, const Architecture& architecture)
        : sc_module(name),
          pipelined_(architecture.pipelined),
          cycles_per_row_(architecture.cycles_per_row()),
          width_(limbs / cycles_per_row_),
          rows_per_cycle_(architecture.rows_per_cycle()),
          merge_cycles_(architecture.merge_cycles()),
          accumulated_(words + architecture.accumulate_cycles()),
          finish_cycles_(architecture.finish_cycles()) {}

    Outputs outputs() const {
        const auto& [task, word, product] = state_.result;
        return word < words && task.store ? Outputs{true, task.to, word, product[word]} : Outputs{};
    }
    /// True in the first cycle in which `product` is new.
    bool finished() const { return state_.result.word == 0; }
    const Words& product() const { return state_.result.product; }
    /// True in the first cycle in which both operands are whole; `operand` 0 and 1 hold then.
    bool loaded() const { return state_.lanes.cycle == words; }
    Words operand(int side) const {
        const std::uint32_t* const parts = side == 0 ? &state_.lanes.a[limbs] : state_.lanes.b.data();
        Words whole{};
        for (std::size_t i = 0; i < whole.size(); ++i) whole[i] = parts[2 * i] | parts[2 * i + 1] << 16;
        return whole;
    }

    /// Its first read is in this same cycle. Unless it is pipelined, the lanes are the finishing adders too.
    void start(const Task& task) {
        state_.lanes.task = task;
        state_.lanes.cycle = 0;
        if (!pipelined_) state_.finisher.cycle = idle;
    }

    /// `read(slot, word)` is a port of memory B.
    template <class Read>
    void tick(const Read& read) {
        auto& [lanes, finisher, result, fed_back] = state_;
        const bool accumulating = lanes.cycle >= words && lanes.cycle != idle;
        if (lanes.cycle < words) {
            load(lanes.task.feed_a ? fed_back[lanes.cycle] : read(lanes.task.a, lanes.cycle),
                 lanes.task.feed_b ? fed_back[lanes.cycle] : read(lanes.task.b, lanes.cycle));
        }
        if (finished()) fed_back = result.product;
        if (result.word < words) ++result.word;
        if (finisher.cycle != idle) finish();
        if (accumulating) accumulate();
    }

    void reset() { state_ = {}; }

private:
    static constexpr int idle = 1 << 30;
    /// A set of column sums for each row of a cycle.
    using Sums = std::array<std::array<std::uint64_t, limbs>, 4>;

    struct State {
        struct {
            Task task;
            int cycle = idle;
            /// The row, and the part of it, that this cycle adds.
            int row = 0, part = 0;
            /// The rotating operand is a window that slides down `a`, so that no limb has to move.
            std::array<std::uint32_t, 2 * limbs> a{};
            std::array<std::uint32_t, limbs> b{};
            Sums sums{};
        } lanes;
        struct {
            Task task;
            int cycle = idle;
            Sums sums{};
            Total total{};
        } finisher;
        struct {
            Task task;
            int word = words;
            Words product{};
        } result;
        Words fed_back{};
    };

    void load(std::uint32_t a, std::uint32_t b);
    void accumulate();
    void finish();
    void wide_addition(int step);

    bool pipelined_;
    int cycles_per_row_, width_, rows_per_cycle_, merge_cycles_, accumulated_, finish_cycles_;
    State state_;
};

}  // namespace eccsim::curve448
