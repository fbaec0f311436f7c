#include "catch.hpp"
#include "microcode/checker.hpp"
#include "microcode/compiler.hpp"
#include "microcode/problem.hpp"
#include "toy_machines.hpp"

using namespace toys;

namespace {

/// A López-Dahab ladder whose key bits are all equal, then one product of its results.
Program ladder(int depth, bool forwarding) {
    Program p{pipelined_machine(depth, forwarding), {}, {}, {}};
    const auto cell = [&](const char* name) { return p.memory.pin(name); };
    const auto x1 = cell("X1"), z1 = cell("Z1"), x2 = cell("X2"), z2 = cell("Z2"), t = cell("T"),
               x = cell("x"), b = cell("b");
    p.routines = {
        {"step",
         Routine::Order::listed,
         {instruction(p, "product", {z1}, {x2, z1}), instruction(p, "product", {x1}, {x1, z2}),
          instruction(p, "product_plus_and_copy", {x2, t}, {b, z2, x2}),
          instruction(p, "product", {z2}, {t, z2}), instruction(p, "product_and_sum", {t, z1}, {x1, z1}),
          instruction(p, "product_plus", {x1}, {x, z1, t})},
         true},
        {"finish", Routine::Order::listed, {instruction(p, "product", {t}, {x1, z2})}}};
    p.flow.repeat(3, [&] { p.flow.run("step"); });
    p.flow.run("finish");
    return p;
}

}  // namespace

TEST_CASE("overlapping iterations with a late addend take 2L+1 cycles, or 2L with forwarding") {
    for (int depth = 4; depth <= 8; ++depth) {
        for (const bool forwarding : {false, true}) {
            Program program = ladder(depth, forwarding);
            const auto image = compile(program);
            CAPTURE(depth, forwarding);
            CHECK(image.routine("step").length == 2 * depth + (forwarding ? 0 : 1));
            CHECK(program.drained(program.routine("step")) == image.routine("step").length + 1);
            CHECK(image.routine("step").lower_bound <= image.routine("step").length);
            // It waits the one cycle that the last step still needs.
            CHECK(image.routine("finish").length == depth + 1);
            const int forwarded = image.routine("step").address + depth + (forwarding ? 0 : 1);
            CHECK(extract(image.words[forwarded], image.field("opcode")) == 4);
            CHECK(extract(image.words[forwarded], image.field("route_a")) == (forwarding ? 1 : 0));
        }
    }
}

TEST_CASE("a loop's problem carries dependences between its iterations") {
    const Program program = ladder(4, true);
    int carried = 0;
    for (const auto& dependence : make_problem(program, program.routine("step")).dependences) {
        if (dependence.distance != 1 || dependence.kind != Dependence::Kind::value) continue;
        ++carried;
        CHECK(dependence.from >= dependence.to);
    }
    CHECK(carried == 7);
}

TEST_CASE("the checker sees a hazard between two routines") {
    Program program = ladder(4, true);
    compile(program);
    SECTION("the next iteration starts too soon") {
        --program.routines[0].length;
        CHECK_THROWS_WITH(check(program), mentions("after 'step'") && mentions("X1 is not in its cell"));
    }
    SECTION("the exit does not wait") {
        program.routines[1].instructions[0].placement.cycle = 0;
        CHECK_THROWS_WITH(check(program), mentions("routine 'finish' after 'step', cycle 0"));
    }
    SECTION("the program stops with a product in flight") {
        program.flow.run("step");
        CHECK_THROWS_WITH(check(program), mentions("in flight when the program stops"));
    }
    SECTION("a forwarded value has gone") {
        program.routines[0].instructions[1].placement.cycle = 0;
        program.routines[0].instructions[0].placement.cycle = 1;
        CHECK_THROWS_WITH(check(program), mentions("routine 'step'"));
    }
}
