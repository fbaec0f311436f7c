#include <fmt/core.h>

#include "engine/commands.hpp"
#include "engine/host_scripts.hpp"
#include "engine/rom_manifest.hpp"
#include "sim/errors.hpp"

namespace eccsim::engine {
namespace {

/// What the entry leaves out stays as it is in `job`.
Job amended(Job job, const Json& entry, const HostInterface& interface) {
    if (has(entry, "command")) job.command = static_cast<unsigned>(integer_field(entry, "command", 1, 255));
    if ((job.command & ~interface.commands) != 0)
        throw InputError(fmt::format("this machine has no command {}", job.command));
    for (std::size_t i = 0; i < interface.operands.size(); ++i) {
        const Register& operand = interface.operands[i];
        if (has(entry, operand.name))
            job.operands[i] = parse_integer(text_field(entry, operand.name), operand.name, operand.bits);
    }
    return job;
}

}  // namespace

Json replay_reply(const Subject& subject, const Json& job) {
    const auto hardware = subject.design.hardware(subject.config, job_rom(subject, job));
    Random random(1);
    const Job usual = subject.design.workload(subject.config)->prepare({}, random).job;
    std::vector<Job> jobs;
    for (const auto& entry : list_field(job, "commands"))
        jobs.push_back(amended(usual, entry, hardware->interface()));
    Testbench bench("replay", *hardware, {{2, sc_core::SC_PS}, 1}, text_field(job, "trace"));
    Json reply{{"simulated_cycles", replay_jobs(bench, jobs)}, {"routines", Json::object()}};
    for (const auto& routine : bench.scheduler().statistics().routines)
        reply["routines"][routine.name] = {{"calls", routine.calls}, {"cycles", routine.cycles}};
    return reply;
}

}  // namespace eccsim::engine
