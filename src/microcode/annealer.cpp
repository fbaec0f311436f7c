#include "microcode/annealer.hpp"

#include <algorithm>
#include <limits>
#include <random>

#include "microcode/bounds.hpp"
#include "microcode/order_evaluator.hpp"

namespace eccsim::microcode {
namespace {

/// A routine of up to `whole_routine` tasks is one window.
constexpr std::size_t whole_routine = 160, window_tasks = 48, window_stride = 24;
/// Costs are in these parts of a cycle.
constexpr std::int64_t unit = 1024;
/// A move may at first lose this much, on average half of it. The allowance then falls to nothing.
constexpr std::int64_t first_allowance = 3 * unit;
constexpr std::int64_t unplaceable = std::numeric_limits<std::int64_t>::max() / 2;

class Annealer {
public:
    Annealer(const Problem& problem, std::vector<int> order)
        : problem_(problem),
          evaluator_(problem),
          order_(std::move(order)),
          neighbours_(order_.size()),
          bound_(lower_bound(problem).cycles()) {
        for (const auto& dependence : problem.dependences) {
            if (dependence.distance != 0) continue;
            neighbours_[dependence.from].push_back(dependence.to);
            neighbours_[dependence.to].push_back(dependence.from);
        }
    }

    std::optional<Schedule> run(std::uint64_t budget) {
        const std::size_t count = order_.size();
        if (count <= whole_routine) {
            search(0, count, budget);
        } else {
            for (std::size_t first = 0; first + window_stride < count; first += window_stride) {
                search(first, std::min(count, first + window_tasks), budget * window_stride / count);
            }
        }
        if (evaluate(0, 0, count).cost == unplaceable) return std::nullopt;
        return evaluator_.schedule();
    }

private:
    struct Score {
        int length = 0;
        std::int64_t cost = unplaceable;
    };

    /// Of the window [first, last), which is as it was last placed before `changed`. The mean end rewards
    /// progress that does not yet shorten the whole.
    Score evaluate(std::size_t first, std::size_t changed, std::size_t last) {
        evaluator_.truncate(changed);
        while (evaluator_.placed() < last) {
            if (!evaluator_.push(order_[evaluator_.placed()])) return {};
        }
        int length = 0;
        std::int64_t ends = 0;
        for (std::size_t i = first; i < last; ++i) {
            length = std::max(length, evaluator_.end(order_[i]));
            ends += evaluator_.end(order_[i]);
        }
        if (problem_.overlaps && last - first == order_.size()) length = evaluator_.period();
        return {length, unit * length / 2 + unit * ends / static_cast<std::int64_t>(last - first)};
    }

    /// How far the task at `at` can move either way without passing one that it is tied to.
    std::pair<std::size_t, std::size_t> room(std::size_t at, std::size_t first, std::size_t last) const {
        const auto& tied = neighbours_[order_[at]];
        const auto free = [&](std::size_t i) {
            return std::find(tied.begin(), tied.end(), order_[i]) == tied.end();
        };
        std::size_t low = at, high = at;
        while (low > first && free(low - 1)) --low;
        while (high + 1 < last && free(high + 1)) ++high;
        return {low, high};
    }

    void move(std::size_t from, std::size_t to) {
        const int task = order_[from];
        order_.erase(order_.begin() + static_cast<std::ptrdiff_t>(from));
        order_.insert(order_.begin() + static_cast<std::ptrdiff_t>(to), task);
    }

    void search(std::size_t first, std::size_t last, std::uint64_t budget) {
        const bool whole = last - first == order_.size();
        Score current = evaluate(first, first, last), best = current;
        std::vector<int> best_order = order_;
        const std::uint64_t began = evaluator_.work();
        std::size_t stale = last, stuck = 0;
        while (evaluator_.work() - began < budget && !(whole && best.length == bound_) &&
               stuck < 8 * (last - first)) {
            const std::size_t from = first + random_() % (last - first);
            const auto [low, high] = room(from, first, last);
            stuck = low == high ? stuck + 1 : 0;
            const std::size_t to = low + random_() % (high - low + 1);
            if (to == from) continue;
            move(from, to);
            const Score tried = evaluate(first, std::min({from, to, stale}), last);
            const std::uint64_t left = budget - std::min(budget, evaluator_.work() - began);
            const auto allowance =
                static_cast<std::int64_t>(random_() % (1 + first_allowance * left / budget));
            if (tried.cost > current.cost + allowance) {
                move(to, from);
                stale = std::min(from, to);
                continue;
            }
            current = tried;
            stale = last;
            if (whole ? std::pair{tried.length, tried.cost} < std::pair{best.length, best.cost}
                      : tried.cost < best.cost) {
                best = tried;
                best_order = order_;
            }
        }
        order_ = std::move(best_order);
        evaluator_.truncate(first);
    }

    const Problem& problem_;
    OrderEvaluator evaluator_;
    std::vector<int> order_;
    std::vector<std::vector<int>> neighbours_;
    int bound_;
    std::mt19937_64 random_;
};

}  // namespace

std::optional<Schedule> anneal(const Problem& problem, std::vector<int> order, std::uint64_t budget) {
    if (order.empty()) return Schedule{};
    return Annealer(problem, std::move(order)).run(budget);
}

}  // namespace eccsim::microcode
