#include "curve448/field_multiplier.hpp"

#include <algorithm>
#include <utility>

namespace eccsim::curve448 {
namespace {

using Total = std::array<std::uint32_t, words + 1>;

void add_to(Total& total, const Total& addend) {
    std::uint64_t carry = 0;
    for (std::size_t i = 0; i < total.size(); ++i) {
        carry = (carry >> 32) + total[i] + addend[i];
        total[i] = static_cast<std::uint32_t>(carry);
    }
}

/// The same 16 bits of every column's sum, side by side at their weights.
Total slice(const std::array<std::uint64_t, limbs>& sums, int index) {
    Total number{};
    for (int column = 0; column < limbs; ++column) {
        const int limb = column + index;
        number[limb / 2] |= static_cast<std::uint32_t>(sums[column] >> 16 * index & 0xffff)
                            << 16 * (limb % 2);
    }
    return number;
}

/// value·(2^224 + 1), which is value·2^448 modulo p.
Total folded(std::uint32_t value) {
    Total number{value};
    number[words / 2] = value;
    return number;
}

}  // namespace

void FieldMultiplier::load(std::uint32_t a, std::uint32_t b) {
    auto& lanes = state_.lanes;
    for (const int half : {0, 1}) {
        lanes.a[2 * lanes.cycle + half] = a >> 16 * half & 0xffff;
        lanes.b[2 * lanes.cycle + half] = b >> 16 * half & 0xffff;
    }
    if (++lanes.cycle == words) lanes.sums = {};
}

void FieldMultiplier::accumulate() {
    auto& [task, cycle, a, b, sums] = state_.lanes;
    const int part = (cycle - words) % cycles_per_row_,
              first_row = (cycle - words) / cycles_per_row_ * rows_per_cycle_;
    const int width = limbs / cycles_per_row_;
    for (int set = 0; set < rows_per_cycle_; ++set) {
        const std::uint64_t factor = b[first_row + set];
        for (int column = part * width; column < (part + 1) * width; ++column)
            sums[set][column] += a[column] * factor;
        if (part + 1 < cycles_per_row_) continue;
        const std::uint32_t wrapped = a.back();
        std::copy_backward(a.begin(), a.end() - 1, a.end());
        a[0] = wrapped;
        a[limbs / 2] += wrapped;
    }
    if (++cycle < accumulated_) return;
    state_.finisher = {task, 0, sums, {}};
    cycle = idle;
}

void FieldMultiplier::finish() {
    auto& [task, cycle, sums, total] = state_.finisher;
    if (cycle < merge_cycles_) {
        const int half = rows_per_cycle_ >> (cycle + 1);
        for (int set = 0; set < half; ++set) {
            for (int column = 0; column < limbs; ++column) sums[set][column] += sums[set + half][column];
        }
    } else if ((cycle - merge_cycles_ + 1) % cycles_per_row_ == 0) {
        wide_addition((cycle - merge_cycles_) / cycles_per_row_);
    }
    if (++cycle < finish_cycles_) return;
    state_.result = {task, 0, {}};
    std::copy_n(total.begin(), words, state_.result.product.begin());
    cycle = idle;
}

/// Two merge the sums' three slices, one folds the overflow, and one subtracts p if that leaves no borrow.
void FieldMultiplier::wide_addition(int step) {
    Total& total = state_.finisher.total;
    if (step == 0) total = slice(state_.finisher.sums[0], 0);
    if (step < 2) return add_to(total, slice(state_.finisher.sums[0], step + 1));
    if (step == 2) return add_to(total, folded(std::exchange(total.back(), 0)));
    Total reduced = total;
    add_to(reduced, folded(1));
    if (reduced.back() != 0) total = reduced;
}

}  // namespace eccsim::curve448
