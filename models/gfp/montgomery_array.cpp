#include "gfp/montgomery_array.hpp"

#include <algorithm>

namespace eccsim::gfp {

void MontgomeryArray::set_field(const FieldSetup& field) {
    field_ = field;
    columns_ = architecture_.high_speed ? architecture_.words(largest_field_bits) : field.words;
    // With more elements than words, the first waits for the last.
    round_ = std::max(field.words, architecture_.pes);
    x_ = y_ = {};
}

void MontgomeryArray::start() {
    std::fill_n(sum_.begin(), columns_, 0);
    cycle_ = oldest_bit_ = 0;
}

/// The top bit comes from the element ahead, in this same cycle: the hardware works out both cases and
/// selects.
Uint128 MontgomeryArray::halved(int column) const {
    return sum_[column] >> 1 | (column + 1 < columns_ ? (sum_[column + 1] & 1) << (field_.word_bits - 1) : 0);
}

void MontgomeryArray::process(int bit, int column) {
    Pass& pass = passes_[bit % passes_.size()];
    const bool x = (x_[bit / field_.word_bits] >> bit % field_.word_bits & 1) != 0;
    Uint128 total = halved(column) + (x ? y_[column] : 0) + (column > 0 ? pass.carry : 0);
    if (column == 0) pass.add_prime = (total & 1) != 0;
    if (pass.add_prime) total += field_.prime_words[column];
    pass.carry = static_cast<std::uint64_t>(total >> field_.word_bits);
    sum_[column] = column + 1 < columns_ ? total & field_.mask() : total;
}

void MontgomeryArray::tick(std::uint64_t streamed) {
    if (!architecture_.high_speed && cycle_ > 0 && (cycle_ - 1) % round_ < field_.words)
        y_[(cycle_ - 1) % round_] = streamed;
    for (int bit = oldest_bit_; bit < field_.bits && first_cycle(bit) <= cycle_; ++bit) {
        const int column = cycle_ - first_cycle(bit);
        process(bit, column);
        if (column == columns_ - 1) ++oldest_bit_;
    }
    if (++cycle_ < duration()) return;
    for (int column = 0; column < columns_; ++column)
        product_[column] = static_cast<std::uint64_t>(halved(column)) & field_.mask();
    product_[columns_] = static_cast<std::uint64_t>(halved(columns_ - 1) >> field_.word_bits);
}

void MontgomeryArray::skip_to_the_end() {
    product_ = field_.split(field_.montgomery_product(field_.gather(x_.data(), field_.words),
                                                      field_.gather(y_.data(), field_.words)));
}

}  // namespace eccsim::gfp
