#include "gfp/field_setup.hpp"

namespace eccsim::gfp {

FieldSetup::FieldSetup(const Architecture& architecture, int field_bits, const Integer& p)
    : word_bits(architecture.word_bits),
      bits(field_bits),
      words(architecture.words(bits)),
      limbs((bits + 63) / 64),
      prime(bit_field(p, 0, bits)),
      prime_words(split(prime)),
      prime_limbs(to_limbs<std::tuple_size_v<Limbs>>(prime)) {
    Integer inverse;
    if (mpz_invert(inverse.get_mpz_t(), prime.get_mpz_t(), power_of_two(64).get_mpz_t()) != 0)
        minus_inverse = 0 - to_limbs<1>(inverse)[0];
}

// The steps' choices to add p together are the one multiple of p that clears the low n bits.
Limbs FieldSetup::montgomery_product(Limbs x, const Limbs& y) const {
    const int top_bits = bits - 64 * (limbs - 1);
    const mp_limb_t top_mask = ~mp_limb_t{0} >> (64 - top_bits);
    x[limbs - 1] &= top_mask;
    std::array<mp_limb_t, 2 * std::tuple_size_v<Limbs>> sum;
    mpn_mul_n(sum.data(), x.data(), y.data(), limbs);
    mp_limb_t carry = 0;
    for (int i = 0; i < limbs; ++i) {
        const mp_limb_t multiple = sum[i] * minus_inverse & (i + 1 < limbs ? ~mp_limb_t{0} : top_mask);
        const Uint128 above =
            Uint128{mpn_addmul_1(&sum[i], prime_limbs.data(), limbs, multiple)} + sum[i + limbs] + carry;
        sum[i + limbs] = static_cast<mp_limb_t>(above);
        carry = static_cast<mp_limb_t>(above >> 64);
    }
    sum[2 * limbs] = carry;
    sum[2 * limbs + 1] = 0;
    Limbs product{};
    for (int i = 0; i <= limbs; ++i)
        product[i] = static_cast<mp_limb_t>((Uint128{sum[limbs + i]} << 64 | sum[limbs + i - 1]) >> top_bits);
    return product;
}

void FieldSetup::add(Limbs& sum, const Limbs& a, const Limbs& b, bool overflow) const {
    sum[limbs] = mpn_add_n(sum.data(), a.data(), b.data(), limbs);
    reduce_once(sum, overflow);
}

void FieldSetup::subtract(Limbs& difference, const Limbs& a, const Limbs& b) const {
    if (mpn_sub_n(difference.data(), a.data(), b.data(), limbs) != 0)
        mpn_add_n(difference.data(), difference.data(), prime_limbs.data(), limbs);
    keep_whole_words(difference);
}

void FieldSetup::reduce_once(Limbs& value, bool overflow) const {
    if (overflow || mpn_cmp(value.data(), prime_limbs.data(), limbs + 1) >= 0)
        mpn_sub_n(value.data(), value.data(), prime_limbs.data(), limbs);
    keep_whole_words(value);
}

void FieldSetup::keep_whole_words(Limbs& value) const {
    value[limbs - 1] &= ~mp_limb_t{0} >> (64 * limbs - words * word_bits);
    value[limbs] = 0;
}

}  // namespace eccsim::gfp
