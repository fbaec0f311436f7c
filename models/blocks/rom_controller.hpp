#pragma once

#include <algorithm>
#include <memory>
#include <systemc>
#include <vector>

#include "blocks/sequencer.hpp"
#include "sim/probe.hpp"

namespace eccsim::blocks {

/// A ROM whose bits a design has decoded once, for all its cores.
template <class Word>
struct DecodedRom {
    microcode::RomImage image;
    microcode::Flow flow;
    std::vector<Word> words;
};

/// `decode` makes a Word from a ROM word's bits alone.
template <class Decode>
auto decode_rom(const microcode::RomImage& image, const microcode::Flow& flow, Decode decode) {
    using Rom = DecodedRom<decltype(decode(Integer()))>;
    auto rom = std::make_shared<Rom>(Rom{image, flow, {}});
    rom->words.reserve(image.words.size());
    for (const auto& word : image.words) rom->words.push_back(decode(word));
    return std::shared_ptr<const Rom>(std::move(rom));
}

/// Shows one ROM word, and holds it until the design says advance. One routine follows another with no gap.
template <class Word>
class RomController : public sc_core::sc_module {
public:
    struct Inputs {
        bool advance = true;
    };
    using Outputs = Word;

    RomController(const sc_core::sc_module_name& name, std::shared_ptr<const DecodedRom<Word>> rom,
                  FlowContext& context)
        : sc_module(name), rom_(std::move(rom)), sequencer_(rom_->flow, rom_->image, context) {
        reset();
    }

    const Word& outputs() const { return *state_.word; }
    std::size_t pc() const { return state_.word - rom_->words.data(); }
    bool busy() const { return sequencer_.running(); }
    /// Cycles since `start`.
    Cycles elapsed() const { return state_.elapsed; }

    void start() {
        state_.elapsed = 0;
        enter(sequencer_.start());
    }

    void tick(const Inputs& inputs) {
        ++state_.elapsed;
        if (inputs.advance && ++state_.word == state_.end) enter(sequencer_.next(state_.elapsed));
    }

    /// As many ticks that do not advance.
    void skip(Cycles cycles) { state_.elapsed += cycles; }

    /// For a machine that takes a word every cycle: up to `limit` ticks, calling `cycle(word)` before each.
    /// Returns how many ran before the program ended.
    template <class Cycle>
    Cycles stream(Cycles limit, Cycle&& cycle) {
        Cycles ran = 0;
        while (ran < limit && busy()) {
            const Cycles burst = std::min<Cycles>(limit - ran, state_.end - state_.word);
            const Word* const last = state_.word + burst;
            for (const Word* word = state_.word; word != last; ++word) cycle(*word);
            ran += burst;
            state_.elapsed += burst;
            state_.word = last;
            if (last == state_.end) enter(sequencer_.next(state_.elapsed));
        }
        return ran;
    }

    void reset() {
        sequencer_.stop();
        enter({});
    }

    void add_statistics(Statistics& statistics) const { sequencer_.add_statistics(statistics); }

    void add_probes(Probes& probes) const {
        probes.add("pc", bits_for(rom_->words.size() - 1), "address of the ROM word being executed",
                   [this] { return pc(); });
    }

private:
    struct State {
        const Word* word = nullptr;
        const Word* end = nullptr;
        Cycles elapsed = 0;
    };

    void enter(Sequencer::Span span) {
        state_.word = rom_->words.data() + span.begin;
        state_.end = rom_->words.data() + span.end;
    }

    std::shared_ptr<const DecodedRom<Word>> rom_;
    Sequencer sequencer_;
    State state_;
};

}  // namespace eccsim::blocks
