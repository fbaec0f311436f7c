#include "blocks/sequencer.hpp"

namespace eccsim::blocks {

using Kind = microcode::Flow::Step::Kind;

Sequencer::Sequencer(const microcode::Flow& flow, const microcode::RomImage& image, FlowContext& context)
    : steps_(flow.steps()), context_(context), loop_counts_(steps_.size() + 1) {
    for (const auto& entry : image.routines) {
        const auto begin = static_cast<std::size_t>(entry.address);
        spans_.push_back({begin, begin + entry.length});
        counters_.push_back({entry.name.substr(0, entry.name.find('/'))});
    }
    for (auto& step : steps_) {
        if (step.kind == Kind::run)
            step.argument = static_cast<int>(&image.routine(step.routine) - image.routines.data());
    }
}

Sequencer::Span Sequencer::start() {
    stop();
    running_ = true;
    return next(0);
}

void Sequencer::stop() {
    running_ = false;
    step_ = 0;
    routine_ = none;
    entered_ = 0;
}

Sequencer::Span Sequencer::next(Cycles elapsed) {
    if (!running_) return {};
    total_cycles_ += elapsed - entered_;
    if (routine_ != none) {
        ++counters_[routine_].calls;
        counters_[routine_].cycles += elapsed - entered_;
    }
    routine_ = none;
    entered_ = elapsed;
    while (step_ < steps_.size()) {
        const std::size_t at = step_++;
        const auto& step = steps_[at];
        switch (step.kind) {
            case Kind::run: routine_ = step.argument; return spans_[routine_];
            case Kind::set_count: loop_counts_[step_] = step.argument; break;
            case Kind::ask_count: loop_counts_[step_] = context_.count(step.argument); break;
            case Kind::count_down:
                if (loop_counts_[at]-- <= 0) step_ = step.target;
                break;
            case Kind::branch_unless:
                if (!context_.condition(step.argument)) step_ = step.target;
                break;
            case Kind::jump: step_ = step.target; break;
            case Kind::wait:
                if (context_.condition(step.argument)) break;
                step_ = at;
                return {};
            case Kind::signal: context_.signal(step.argument); break;
        }
    }
    stop();
    return {};
}

void Sequencer::add_statistics(Statistics& statistics) const {
    statistics.core_cycles += total_cycles_;
    for (const auto& [name, calls, cycles] : counters_) statistics.add_routine(name, calls, cycles);
}

}  // namespace eccsim::blocks
