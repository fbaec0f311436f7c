#include "blocks/fifo_scheduler.hpp"
#include "catch.hpp"
#include "curve448/design.hpp"
#include "fourq_asic/design.hpp"
#include "fourq_fpga/design.hpp"
#include "gf2m/design.hpp"
#include "gfp/design.hpp"

using namespace eccsim;

namespace {

/// One core behind its scheduler, advanced `stride` cycles at a time.
struct Driven {
    Driven(const Hardware& hardware, Cycles cycles_at_a_time)
        : scheduler(sc_core::sc_gen_unique_name("driven"), hardware, 1), stride(cycles_at_a_time) {}

    Outcome finish(const Job& job) {
        scheduler.issue(job, now, now + 1);
        while (!scheduler.done(now)) scheduler.advance(now += stride);
        Outcome outcome = scheduler.oldest();
        scheduler.acknowledge();
        return outcome;
    }
    void abandon(const Job& job, Cycles after) {
        scheduler.issue(job, now, now + 1);
        scheduler.advance(now += after);
        scheduler.reset();
    }

    blocks::FifoScheduler scheduler;
    Cycles stride, now = 0;
};

}  // namespace

TEST_CASE("the fast mode equals the cycle mode at any stride, after a reset, and on points off the curve") {
    const std::pair<const Design*, Settings> machines[] = {
        {&fourq_fpga::design(), {{"cofactor", true}, {"dsps", 64}, {"pipeline_depth", 1}}},
        {&fourq_fpga::design(), {{"variant", "ladder"}}},
        {&fourq_asic::design(), {{"multipliers", 2}}},
        {&gf2m::design(), {}},
        {&curve448::design(), {{"protected", true}}},
        {&gfp::design(), {{"curve", "P-224"}, {"word_size", 64}}},
        {&gfp::design(), {{"curve", "P-192"}, {"variant", "lightweight"}, {"protected", false}}},
    };
    Random random(7);
    for (const auto& [design, keys] : machines) {
        INFO(design->summary().name);
        const Config config = design->configure(keys);
        const auto image = design->compile(config);
        const auto workload = design->workload(config);
        const auto fast = design->fast_hardware(config, image);
        Driven exact(*design->hardware(config, image), 1'000'000), leaping(*fast, 1'000'000),
            creeping(*fast, 3);
        for (int round = 0; round < 4; ++round) {
            Job job = workload->prepare({{}, {}, {}, false, true}, random).job;
            if (round == 2) job.operands[1] ^= 4;
            if (round % 2 == 0) leaping.abandon(job, 700);
            const Outcome expected = exact.finish(job);
            for (const Outcome& outcome : {leaping.finish(job), creeping.finish(job)}) {
                CHECK(outcome.results == expected.results);
                CHECK(outcome.cycles == expected.cycles);
                CHECK(outcome.fifo_cycles == expected.fifo_cycles);
            }
        }
        CHECK(creeping.scheduler.statistics().busy_cycles == exact.scheduler.statistics().busy_cycles);
    }
}
