#include "arith/fourq.hpp"
#include "catch.hpp"
#include "sim/numbers.hpp"

using namespace eccsim;
using namespace eccsim::arith;

TEST_CASE("a prime field inverts, and has roots of exactly its squares") {
    // 97 - 1 has five factors of two, which makes Tonelli and Shanks loop.
    const PrimeField f(97);
    int squares = 0;
    for (Integer a = 1; a < 97; ++a) {
        CHECK(f.mul(a, f.inv(a)) == 1);
        if (const auto root = f.sqrt(a)) {
            CHECK(f.mul(*root, *root) == a);
            ++squares;
        }
    }
    CHECK(squares == 48);
    CHECK(f.inv(0) == 0);
    CHECK(f.sub(3, 5) == 95);
}

TEST_CASE("a quadratic field inverts, and has roots of exactly its squares") {
    const QuadraticField f(11);
    CHECK(f.mul({0, 1}, {0, 1}) == Complex{10, 0});
    int squares = 0;
    for (int n = 1; n < 121; ++n) {
        const Complex a{n % 11, n / 11};
        CHECK(f.mul(a, f.inv(a)) == Complex{1, 0});
        if (const auto root = f.sqrt(a)) {
            CHECK(f.mul(*root, *root) == a);
            ++squares;
        }
    }
    CHECK(squares == 60);
}

TEST_CASE("the Edwards law gives Ed25519's base point its published order") {
    const PrimeField f(power_of_two(255) - 19);
    const TwistedEdwards<PrimeField> curve(f, f.neg(1), f.mul(f.neg(121665), f.inv(121666)));
    const auto base = curve.lift(f.mul(4, f.inv(5))).value();
    const Integer order = power_of_two(252) + Integer("27742317777372353535851937790883648493");
    CHECK(curve.montgomery_x(base) == 9);
    CHECK(multiply(curve, order, base) == curve.neutral());
    CHECK(multiply(curve, order - 1, base) != curve.neutral());
}

TEST_CASE("FourQ has 392 times its generator's order in points") {
    const FourQ fourq;
    CHECK(fourq.curve.contains(fourq.generator));
    CHECK(multiply(fourq.curve, fourq.order, fourq.generator) == fourq.curve.neutral());
    Random random(1);
    for (int found = 0; found < 4;) {
        const auto point = fourq.curve.lift({random.below(fourq.prime), random.below(fourq.prime)});
        if (!point) continue;
        ++found;
        CHECK(fourq.curve.contains(*point));
        CHECK(multiply(fourq.curve, FourQ::cofactor * fourq.order, *point) == fourq.curve.neutral());
        CHECK(fourq.curve.lift_montgomery(fourq.curve.montgomery_x(*point)).value().y == point->y);
    }
}
