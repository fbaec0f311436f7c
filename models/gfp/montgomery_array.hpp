#pragma once

#include <systemc>

#include "gfp/field_setup.hpp"

namespace eccsim::gfp {

/// Radix-2 Montgomery multiplication on a chain of processing elements: S = X·Y / 2^n mod p, below 2p. One
/// bit of X meets one word of Y and p in a cycle, and each bit follows a word behind the one before. In the
/// high-speed array an element keeps its word and the bits pass through; in the lightweight one it keeps its
/// bit, and the words pass through, round after round.
class MontgomeryArray : public sc_core::sc_module {
public:
    MontgomeryArray(const sc_core::sc_module_name& name, const Architecture& architecture)
        : sc_module(name), architecture_(architecture) {}

    void set_field(const FieldSetup& field);
    /// Cycles of one product.
    int duration() const {
        return first_cycle(field_.bits - 1) + columns_ + (architecture_.high_speed ? 0 : 1);
    }
    /// The word of Y that the lightweight array needs addressed in this cycle.
    int word_wanted() const { return cycle_ % round_; }

    void load_x(int index, std::uint64_t word) { x_[index] = word; }
    void load_y(int index, std::uint64_t word) { y_[index] = word; }
    void start();
    /// `streamed` is the word that was addressed a cycle ago.
    void tick(std::uint64_t streamed);
    /// Gives the product that `duration` ticks would, from operands that are loaded whole. Needs `can_skip`.
    void skip_to_the_end();
    bool can_skip() const { return field_.minus_inverse != 0; }

    const Words& product() const { return product_; }
    /// The first column's word of the running sum.
    std::uint64_t lowest_word() const { return static_cast<std::uint64_t>(sum_[0]) & field_.mask(); }

private:
    /// What travels with one bit of X.
    struct Pass {
        std::uint64_t carry = 0;
        bool add_prime = false;
    };

    int first_cycle(int bit) const {
        return architecture_.high_speed ? bit
                                        : 1 + bit / architecture_.pes * round_ + bit % architecture_.pes;
    }
    Uint128 halved(int column) const;
    void process(int bit, int column);

    Architecture architecture_;
    FieldSetup field_;
    int columns_ = 0, round_ = 1;

    Words x_{}, y_{}, product_{};
    /// Before the halving. The top column keeps its own carry.
    std::array<Uint128, most_words> sum_{};
    std::array<Pass, 64> passes_{};
    int cycle_ = 0, oldest_bit_ = 0;
};

}  // namespace eccsim::gfp
