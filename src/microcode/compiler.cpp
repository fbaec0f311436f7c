#include "microcode/compiler.hpp"

#include <fmt/core.h>

#include "microcode/allocator.hpp"
#include "microcode/bounds.hpp"
#include "microcode/checker.hpp"
#include "microcode/encoder.hpp"
#include "microcode/list_scheduler.hpp"
#include "microcode/overlap.hpp"

namespace eccsim::microcode {
namespace {

void require_matching_operands(const Program& program, const Routine& routine) {
    for (const auto& instruction : routine.instructions) {
        const auto& forms = program.machine.operations.at(instruction.operation).forms;
        const Form& form = forms.at(instruction.placement.form);
        if (form.reads.size() != instruction.inputs.size() ||
            form.writes.size() != instruction.outputs.size()) {
            throw ScheduleError(fmt::format("routine '{}': {} needs {} inputs and {} outputs", routine.name,
                                            program.describe(instruction), form.reads.size(),
                                            form.writes.size()));
        }
    }
}

void require_pinned_cells_exist(const Program& program) {
    for (const auto& symbol : program.memory.symbols()) {
        const Bank& bank = program.machine.banks.at(symbol.bank);
        if (symbol.index >= bank.size) {
            throw Infeasible(
                fmt::format("'{}' has {} words, too few to hold {}", bank.name, bank.size, symbol.name));
        }
    }
}

/// An operand comes by a bypass where memory does not have it yet.
void choose_routes(const Program& program, const Problem& problem, Routine& routine) {
    for (auto& instruction : routine.instructions) {
        instruction.routes.assign(instruction.inputs.size(), Instruction::from_memory);
    }
    for (const auto& dependence : problem.dependences) {
        if (dependence.kind != Dependence::Kind::value || dependence.distance != 0) continue;
        const Instruction& from = routine.instructions[dependence.from];
        Instruction& to = routine.instructions[dependence.to];
        const Lags lags = allowed_lags(program.machine, dependence, program.form(from), program.form(to));
        if (lags.bypass && !lags.by_memory(to.placement.cycle - from.placement.cycle)) {
            to.routes[dependence.to_slot] = lags.channel;
        }
    }
}

}  // namespace

RomImage compile(Program& program) {
    require_pinned_cells_exist(program);
    std::vector<int> bounds;
    for (auto& routine : program.routines) {
        require_matching_operands(program, routine);
        const Problem problem = make_problem(program, routine);
        if (routine.order != Routine::Order::timed) {
            const Schedule schedule = list_schedule(problem);
            for (std::size_t i = 0; i < schedule.size(); ++i) routine.instructions[i].placement = schedule[i];
        }
        choose_routes(program, problem, routine);
        allocate(program, routine);
        bounds.push_back(lower_bound(problem).cycles());
    }
    set_routine_lengths(program);
    check(program);
    RomImage image = encode(program);
    for (std::size_t i = 0; i < bounds.size(); ++i) image.routines[i].lower_bound = bounds[i];
    return image;
}

}  // namespace eccsim::microcode
