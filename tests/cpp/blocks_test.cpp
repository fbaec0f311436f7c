#include "blocks/clocked.hpp"
#include "catch.hpp"
#include "fourq_fpga/core.hpp"

using namespace eccsim;
using namespace eccsim::blocks;
using namespace eccsim::fourq_fpga;

namespace {

Integer probe(const Probes& probes, const std::string& name) {
    for (const auto& candidate : probes.list()) {
        if (candidate.name == name) return candidate.read();
    }
    throw std::out_of_range(name);
}

struct Flags : FlowContext {
    bool condition(int /*id*/) const override { return open; }
    bool open = false;
};

/// Words that are their own addresses: first = 1..2, second = 3..5.
std::shared_ptr<const DecodedRom<unsigned>> counting_rom() {
    microcode::RomImage image;
    image.words = {0, 1, 2, 3, 4, 5};
    image.routines = {{"first", 1, 2}, {"second", 3, 3}};
    microcode::Flow flow;
    flow.repeat(2, [&] { flow.repeat(2, [&] { flow.run("first"); }); });
    flow.wait_until(0);
    flow.run("second");
    return decode_rom(image, flow,
                      [](const WordBits& bits) { return static_cast<unsigned>(bits.word.get_ui()); });
}

/// Drives a block by `tick` and its twin by ports, and holds their outputs equal in every cycle.
template <class Block>
struct Twins {
    template <class... Arguments>
    explicit Twins(sc_core::sc_clock& clock, Arguments&&... arguments)
        : plain(sc_core::sc_gen_unique_name("plain"), arguments...),
          ported(sc_core::sc_gen_unique_name("ported"), arguments...) {
        ported.clk(clock);
        ported.in(in);
        ported.out(out);
    }
    void drive(const typename Block::Inputs& inputs) {
        in.write({inputs});
        plain.tick(inputs);
    }

    Block plain;
    Clocked<Block> ported;
    sc_core::sc_signal<typename Clocked<Block>::Inputs> in;
    sc_core::sc_signal<typename Clocked<Block>::Outputs> out;
};

}  // namespace

TEST_CASE("memory shows data after its latency, and orders a read and a write") {
    Memory<int, 2, 1, 2> old_first("old_first", 8);
    Memory<int, 1, 2, 1, Collision::new_value> new_first("new_first", 8);
    old_first.load(3, 30);
    old_first.tick({{3, 3}, {{{true, 3, 31}}}});
    CHECK(old_first.outputs()[0] == 0);
    old_first.tick({{3, 8 + 3}, {}});
    CHECK(old_first.outputs()[0] == 30);
    old_first.tick({});
    CHECK(old_first.outputs() == std::array{31, 31});

    new_first.tick({{5}, {{{true, 5, 50}, {true, 5, 51}}}});
    CHECK(new_first.outputs()[0] == 51);
    new_first.reset();
    CHECK(new_first.outputs()[0] == 0);
    CHECK(new_first.at(5) == 51);

    Probes probes;
    old_first.add_write_probes(probes, "write", 8, [] { return Memory<int, 2, 1, 2>::Write{true, 6, 60}; });
    CHECK(probe(probes, "write_address") == 6);
    CHECK(probe(probes, "write_data") == 60);
}

TEST_CASE("the multiplier pipeline accumulates back-to-back products at every width and depth") {
    Random random(2);
    for (const int dsps : {1, 2, 4, 8, 16, 32, 64}) {
        for (const int depth : {1, 7, 12}) {
            const Architecture architecture{depth, dsps};
            const auto passes = architecture.passes();
            const std::size_t latency = architecture.multiplier_latency();
            MultiplierPipeline<PartialProducts> pipeline(sc_core::sc_gen_unique_name("m"), latency,
                                                         PartialProducts(architecture));
            Probes probes;
            pipeline.add_probes(probes);
            const std::vector<std::array<Uint128, 2>> operands{
                {word_mask, word_mask},
                {to_uint128(random.bits(127)), to_uint128(random.bits(127))},
                {0, word_mask}};
            std::size_t finished = 0;
            for (std::size_t cycle = 0; finished < operands.size(); ++cycle) {
                const std::size_t n = cycle / passes.size();
                pipeline.tick(n < operands.size() ? PartialProducts::Inputs{&passes[cycle % passes.size()],
                                                                            &operands[n][0], &operands[n][1]}
                                                  : PartialProducts::Inputs{});
                if (cycle + 1 != (finished + 1) * passes.size() + latency) continue;
                CAPTURE(dsps, depth, finished);
                CHECK(probe(probes, "accumulator") ==
                      to_integer(operands[finished][0]) * to_integer(operands[finished][1]));
                ++finished;
            }
        }
    }
}

TEST_CASE("the adder path reduces in two steps, chains, and holds") {
    AdderPath<MersenneAdder> adder("adder");
    Probes probes;
    adder.add_probes(probes);
    const Integer p = to_integer(word_mask);
    const auto step = [&](AdderOp op, const Wide* product = nullptr) {
        adder.tick({nullptr, nullptr, {op, product}});
        return probe(probes, "adder_result");
    };
    const Uint128 a = word_mask - 1, b = 5;
    adder.tick({&a, &b, {}});
    CHECK(step(AdderOp::a_plus_b) == 3);
    CHECK(step(AdderOp::add_carry) == 4);
    CHECK(step(AdderOp::hold) == 4);
    CHECK(probe(probes, "adder_valid") == 0);
    step(AdderOp::r_minus_b);
    CHECK(step(AdderOp::sub_borrow) == p - 1);
    const Wide square{1, (Uint128{1} << 126) - 1};  // p²
    step(AdderOp::fold, &square);
    CHECK(step(AdderOp::add_carry) == p);
}

TEST_CASE("the ROM controller joins routines without a gap, nests loops and waits on the idle word") {
    Flags flags;
    RomController<unsigned> controller("controller", counting_rom(), flags);
    CHECK_FALSE(controller.busy());
    controller.start();
    std::vector<unsigned> seen;
    while (controller.busy()) {
        flags.open = seen.size() == 9;
        seen.push_back(controller.outputs());
        CHECK(controller.pc() == seen.back());
        controller.tick({});
    }
    CHECK(seen == std::vector<unsigned>{1, 2, 1, 2, 1, 2, 1, 2, 0, 0, 3, 4, 5});

    Statistics statistics;
    controller.add_statistics(statistics);
    CHECK(statistics.core_cycles == 13);
    CHECK(statistics.routines[0].calls == 4);
    CHECK(statistics.routines[0].cycles == 8);

    flags.open = true;
    seen.clear();
    for (controller.start(); controller.busy();)
        controller.stream(3, [&](unsigned word) { seen.push_back(word); });
    CHECK(seen == std::vector<unsigned>{1, 2, 1, 2, 1, 2, 1, 2, 3, 4, 5});
    CHECK(controller.elapsed() == 11);
}

TEST_CASE("a block behind ports equals the same block ticked") {
    const sc_core::sc_time period(10, sc_core::SC_NS);
    sc_core::sc_clock clock("clock", period, 0.5, period / 2);
    Flags flags;
    flags.open = true;
    Twins<Memory<int, 2, 1, 2>> memory(clock, 8);
    Twins<MultiplierPipeline<PartialProducts>> multiplier(clock, 3, PartialProducts(Architecture{}));
    Twins<AdderPath<MersenneAdder>> adder(clock);
    Twins<RomController<unsigned>> controller(clock, counting_rom(), flags);
    controller.plain.start();
    controller.ported.block.start();

    Random random(3);
    const auto draw = [&](int bits) { return static_cast<unsigned>(random.bits(bits).get_ui()); };
    const auto word = [&] { return to_uint128(random.bits(127)); };
    const Wide product{word(), word()};
    const auto passes = Architecture{}.passes();
    for (int cycle = 0; cycle < 200; ++cycle) {
        const Uint128 a = word(), b = word();
        memory.drive({{draw(3), draw(3)}, {{{draw(1) != 0, draw(3), cycle}}}});
        multiplier.drive({&passes[cycle % 7], &a, &b});
        adder.drive({draw(1) != 0 ? &a : nullptr,
                     draw(1) != 0 ? &b : nullptr,
                     {static_cast<AdderOp>(draw(3)), &product}});
        controller.drive({draw(3) == 0});
        sc_core::sc_start(period);
        REQUIRE(memory.out.read().value == memory.plain.outputs());
        REQUIRE(multiplier.out.read().value.integer() == multiplier.plain.outputs().integer());
        REQUIRE(to_integer(adder.out.read().value.value) == to_integer(adder.plain.outputs().value));
        REQUIRE(controller.out.read().value == controller.plain.outputs());
    }
}
