#include <algorithm>

#include "blocks/memory.hpp"
#include "blocks/rom_controller.hpp"
#include "catch.hpp"
#include "microcode/compiler.hpp"
#include "toy_machines.hpp"

using namespace toys;
using namespace eccsim;

namespace {

constexpr unsigned modulus = 65521;
constexpr Cycles product_cycles = 40, sum_cycles = 7;
constexpr unsigned power = 0, base = 1, steps = 2, one = 3;

/// Square-and-multiply, which also counts its steps: that sum pairs with the squaring.
Program exponentiation() {
    Program p{handshake_machine(), {}, {}, {}};
    const auto r = p.memory.pin("power"), x = p.memory.pin("base"), n = p.memory.pin("steps"),
               unit = p.memory.pin("one");
    p.routines = {{"square",
                   Routine::Order::listed,
                   {instruction(p, "mul", {r}, {r, r}), instruction(p, "add", {n}, {n, unit})}},
                  {"multiply", Routine::Order::listed, {instruction(p, "mul", {r}, {r, x})}},
                  {"finish",
                   Routine::Order::listed,
                   {instruction(p, "add", {n}, {n, n}), instruction(p, "add", {n}, {n, unit})}}};
    p.flow.repeat_counted(0, [&] {
        p.flow.signal(0);
        p.flow.run("square");
        p.flow.when(0, [&] { p.flow.run("multiply"); });
    });
    p.flow.run("finish");
    return p;
}

struct Half {
    bool go;
    unsigned a, b, c;
};
struct Word {
    Half mul, add;
};

class SerialCore : public blocks::FlowContext {
public:
    SerialCore(const std::shared_ptr<const blocks::DecodedRom<Word>>& rom, unsigned exponent)
        : controller_(sc_core::sc_gen_unique_name("controller"), rom, *this),
          ram(sc_core::sc_gen_unique_name("ram"), 16),
          exponent_(exponent),
          bit_(count(0)) {
        for (const auto& [cell, value] : {std::pair{power, 1U}, {base, 3U}, {steps, 0U}, {one, 1U}})
            ram.load(cell, value);
    }

    Cycles run(bool skipping) {
        for (controller_.start(); controller_.busy(); tick()) {
            if (!skipping) continue;
            const Cycles quiet = duration() - 1 - waited_;
            controller_.skip(quiet);
            waited_ += quiet;
        }
        return controller_.elapsed();
    }

    Statistics statistics() const {
        Statistics all;
        controller_.add_statistics(all);
        return all;
    }

    int ticks = 0;

private:
    int count(int /*id*/) const override { return bit_length(exponent_); }
    void signal(int /*id*/) override { --bit_; }
    bool condition(int /*id*/) const override { return (exponent_ >> bit_ & 1) != 0; }

    Cycles duration() const { return controller_.outputs().mul.go ? product_cycles : sum_cycles; }

    void tick() {
        ++ticks;
        const auto [mul, add] = controller_.outputs();
        const bool done = ++waited_ == duration();
        if (done) waited_ = 0;
        ram.tick({{},
                  {{{done && mul.go, mul.c, ram.at(mul.a) * ram.at(mul.b) % modulus},
                    {done && add.go, add.c, (ram.at(add.a) + ram.at(add.b)) % modulus}}}});
        controller_.tick({done});
    }

    blocks::RomController<Word> controller_;

public:
    blocks::Memory<unsigned, 0, 2, 0> ram;

private:
    unsigned exponent_;
    int bit_;
    Cycles waited_ = 0;
};

}  // namespace

TEST_CASE("a held word waits for its units, and skipping equals stepping") {
    Program program = exponentiation();
    const auto image = compile(program);
    CHECK(image.routine("square").length == 1);
    CHECK(image.routine("finish").length == 2);
    const auto rom = blocks::decode_rom(image, program.flow, [](const blocks::WordBits& bits) {
        const auto half = [&](const std::string& unit) {
            return Half{bits.flag(unit), bits[unit + "_a"], bits[unit + "_b"], bits[unit + "_c"]};
        };
        return Word{half("mul"), half("add")};
    });

    for (const unsigned exponent : {0U, 1U, 0b1011001U, modulus - 1}) {
        SerialCore stepped(rom, exponent), skipped(rom, exponent);
        const Integer e = exponent;
        const auto products = bit_length(e) + mpz_popcount(e.get_mpz_t());
        Integer expected;
        mpz_powm(expected.get_mpz_t(), Integer(3).get_mpz_t(), e.get_mpz_t(), Integer(modulus).get_mpz_t());

        CHECK(stepped.run(false) == products * product_cycles + 2 * sum_cycles);
        CHECK(skipped.run(true) == products * product_cycles + 2 * sum_cycles);
        CHECK(skipped.ticks == static_cast<int>(products) + 2);
        for (const SerialCore* core : {&stepped, &skipped}) {
            CHECK(core->ram.at(power) == expected);
            CHECK(core->ram.at(steps) == 2U * bit_length(e) + 1);
            CHECK(core->statistics().routines[0].cycles == bit_length(e) * product_cycles);
        }
    }
}
