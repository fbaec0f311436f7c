#pragma once

#include <memory>
#include <vector>

#include "blocks/field_interpreter.hpp"
#include "blocks/memory.hpp"
#include "blocks/multiplier_pipeline.hpp"
#include "blocks/rom_core.hpp"
#include "fourq/recoding.hpp"
#include "fourq_asic/arithmetic.hpp"

namespace eccsim::fourq_asic {

/// A ROM word, decoded.
struct ControlWord {
    struct Slot {
        std::uint8_t code = 0, a = 0, b = 0, to = 0;
    };
    Slot adder;
    std::array<Slot, most_multipliers> multipliers;
};

/// Its context is the digit's sign.
using Interpreter = blocks::FieldInterpreter<Element, bool>;
using Rom = blocks::DecodedRom<ControlWord>;

std::shared_ptr<const Rom> decode(const Architecture& architecture, const microcode::RomImage& image);

/// The register file, the multipliers, the adder, their forwarding paths, and the sequencer.
class AsicCore : public blocks::RomCore<ControlWord> {
public:
    AsicCore(const sc_core::sc_module_name& name, const Architecture& architecture,
             const std::shared_ptr<const Rom>& rom);

    void start(const Job& job, DigitBuffer& digits) override;
    Cycles advance(Cycles limit) override;
    Outcome outcome() const override;
    void reset() override;
    void add_probes(Probes& probes) const override;
    void add_statistics(Statistics& statistics) const override;

private:
    using Registers = blocks::Memory<Element, 0, 0, 0>;
    using Multiplier = blocks::MultiplierPipeline<KaratsubaMultiplier>;

    void cycle(const ControlWord& word);
    UnitShape::Inputs inputs_of(const ControlWord::Slot& slot, bool two_operands, int& ports) const;
    const Element& operand(unsigned address) const;

    void add_views(Probes& probes) const;

    void signal(int /*id*/) override { digit_ = digits_[--column_]; }

    Architecture architecture_;
    Registers registers_;
    blocks::MultiplierPipeline<ComplexAdder> adder_;
    std::vector<std::unique_ptr<Multiplier>> multipliers_;
    Interpreter fast_;

    fourq::Digits digits_{};
    std::size_t column_ = 0;
    unsigned digit_ = 0;
};

}  // namespace eccsim::fourq_asic
