#include "gfp/field_operations.hpp"

namespace eccsim::gfp {
namespace {

/// As in the adder, p is taken off or added at most once, and what passes the last word is lost.
void correct(Limbs& value, bool by_adding, bool needed, const FieldSetup& field) {
    if (needed)
        (by_adding ? mpn_add_n : mpn_sub_n)(value.data(), value.data(), field.prime_limbs.data(),
                                            field.limbs);
    value[field.limbs - 1] &= ~mp_limb_t{0} >> (64 * field.limbs - field.words * field.word_bits);
    value[field.limbs] = 0;
}

void reduce_once(Limbs& value, const FieldSetup& field) {
    correct(value, false, mpn_cmp(value.data(), field.prime_limbs.data(), field.limbs + 1) >= 0, field);
}

}  // namespace

const Interpreter::Operations& field_operations() {
    static const Interpreter::Operations operations{
        {"mul",
         [](auto v, int, auto& field) {
             v[2] = field.montgomery_product(v[0], v[1]);
             reduce_once(v[2], field);
         }},
        {"add",
         [](auto v, int, auto& field) {
             v[2][field.limbs] = mpn_add_n(v[2].data(), v[0].data(), v[1].data(), field.limbs);
             reduce_once(v[2], field);
         }},
        {"sub",
         [](auto v, int, auto& field) {
             correct(v[2], true, mpn_sub_n(v[2].data(), v[0].data(), v[1].data(), field.limbs) != 0, field);
         }},
    };
    return operations;
}

}  // namespace eccsim::gfp
