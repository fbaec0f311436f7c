#pragma once

#include <string>
#include <vector>

#include "microcode/rom_image.hpp"
#include "sim/statistics.hpp"

namespace eccsim::blocks {

/// What a design's conditions, counts and signals mean. It is asked only between routines.
class FlowContext {
public:
    virtual ~FlowContext() = default;

    virtual bool condition(int /*id*/) const { return false; }
    virtual int count(int /*id*/) const { return 0; }
    virtual void signal(int /*id*/) {}
};

/// Walks a program's flow from one routine to the next, and counts calls and cycles.
class Sequencer {
public:
    /// ROM addresses [begin, end). Waiting and stopping both give the idle word.
    struct Span {
        std::size_t begin = 0, end = 1;
    };

    /// Throws std::out_of_range if the image lacks a routine that the flow runs.
    Sequencer(const microcode::Flow& flow, const microcode::RomImage& image, FlowContext& context);

    Span start();
    /// The words to run after the current ones, which ended `elapsed` cycles after the start.
    Span next(Cycles elapsed);
    void stop();
    bool running() const { return running_; }

    /// The running routine's place in the image, or `none` while waiting.
    int routine() const { return routine_; }
    static constexpr int none = -1;

    void add_statistics(Statistics& statistics) const;
    /// Those that have ended.
    std::uint64_t calls(std::size_t routine) const { return counters_[routine].calls; }

private:
    std::vector<microcode::Flow::Step> steps_;
    std::vector<Span> spans_;
    std::vector<Statistics::Routine> counters_;
    FlowContext& context_;

    bool running_ = false;
    std::size_t step_ = 0;
    std::vector<int> loop_counts_;
    int routine_ = none;
    Cycles entered_ = 0, total_cycles_ = 0;
};

}  // namespace eccsim::blocks
