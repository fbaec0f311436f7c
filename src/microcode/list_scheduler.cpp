#include "microcode/list_scheduler.hpp"

#include <algorithm>
#include <limits>
#include <set>
#include <tuple>

#include "microcode/errors.hpp"
#include "microcode/reservation_table.hpp"

namespace eccsim::microcode {
namespace {

/// Places tasks one at a time, each where it finishes first.
class Placer {
public:
    explicit Placer(const Problem& problem)
        : problem_(problem),
          table_(*problem.machine),
          incoming_(problem.tasks.size()),
          schedule_(incoming_.size()) {
        for (const auto& dependence : problem.dependences) {
            if (dependence.distance == 0) incoming_[dependence.to].push_back(&dependence);
        }
    }

    /// Returns the cycle in which the task has drained.
    int place(int task, int not_before) {
        int best_end = std::numeric_limits<int>::max();
        std::optional<Placement> best;
        for (const int index : problem_.tasks[task].forms) {
            const Form& form = problem_.form(task, index);
            const int length = form.length();
            if (const auto cycle = first_slot(task, form, not_before, best_end - length)) {
                best = {*cycle, index};
                best_end = *cycle + length;
            }
        }
        if (!best) {
            throw Infeasible("no form of '" +
                             problem_.machine->operations[problem_.tasks[task].operation].name +
                             "' can receive its operands");
        }
        table_.try_reserve(problem_.form(task, best->form), best->cycle);
        schedule_[task] = *best;
        return best_end;
    }

    const Schedule& schedule() const { return schedule_; }

private:
    /// The first cycle in [cycle, limit) that meets the dependences and has the resources free.
    std::optional<int> first_slot(int task, const Form& form, int cycle, int limit) {
        lags_.clear();
        for (const auto* dependence : incoming_[task]) {
            const Placement& from = schedule_[dependence->from];
            lags_.emplace_back(from.cycle, allowed_lags(*problem_.machine, *dependence,
                                                        problem_.form(dependence->from, from.form), form));
        }
        while (cycle < limit) {
            const int tried = cycle;
            for (const auto& [issued, lags] : lags_) {
                const auto lag = lags.next(cycle - issued);
                if (!lag) return std::nullopt;
                cycle = issued + *lag;
            }
            cycle = table_.skip_conflict(form, cycle);
            if (cycle != tried) continue;
            if (table_.try_reserve(form, cycle)) {
                table_.release(form, cycle);
                return cycle;
            }
            if (!form.fits(problem_.machine->resources)) return std::nullopt;
            ++cycle;
        }
        return std::nullopt;
    }

    const Problem& problem_;
    ReservationTable table_;
    std::vector<std::vector<const Dependence*>> incoming_;
    Schedule schedule_;
    std::vector<std::pair<int, Lags>> lags_;
};

}  // namespace

std::vector<int> placement_order(const Problem& problem) {
    const int count = static_cast<int>(problem.tasks.size());
    // A block is scheduled alone, so paths end at its edge.
    Problem apart = problem;
    auto& inner = apart.dependences;
    inner.erase(std::remove_if(inner.begin(), inner.end(),
                               [&](const Dependence& d) {
                                   return d.distance != 0 ||
                                          problem.tasks[d.from].block != problem.tasks[d.to].block;
                               }),
                inner.end());
    const auto remaining = path_lengths(apart).tail;

    std::vector<std::vector<int>> successors(count);
    std::vector<int> waiting(count);
    for (const auto& dependence : problem.dependences) {
        if (dependence.distance != 0) continue;
        successors[dependence.from].push_back(dependence.to);
        ++waiting[dependence.to];
    }
    std::set<std::tuple<int, int, int>> ready;
    const auto release = [&](int task) {
        ready.emplace(problem.tasks[task].block, problem.in_order ? 0 : -remaining[task], task);
    };
    for (int task = 0; task < count; ++task) {
        if (waiting[task] == 0) release(task);
    }
    std::vector<int> order;
    while (!ready.empty()) {
        order.push_back(std::get<2>(*ready.begin()));
        ready.erase(ready.begin());
        for (const int successor : successors[order.back()]) {
            if (--waiting[successor] == 0) release(successor);
        }
    }
    return order;
}

Schedule list_schedule(const Problem& problem) {
    Placer placer(problem);
    int block = 0, not_before = 0, drained = 0;
    for (const int task : placement_order(problem)) {
        if (problem.tasks[task].block != block) not_before = drained;
        block = problem.tasks[task].block;
        drained = std::max(drained, placer.place(task, not_before));
        if (problem.in_order) not_before = placer.schedule()[task].cycle;
    }
    return placer.schedule();
}

}  // namespace eccsim::microcode
