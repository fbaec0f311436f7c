#pragma once

#include <array>
#include <memory>

#include "blocks/adder_path.hpp"
#include "blocks/memory.hpp"
#include "blocks/multiplier_pipeline.hpp"
#include "blocks/rom_core.hpp"
#include "fourq_fpga/arithmetic.hpp"
#include "fourq_fpga/field_operations.hpp"

namespace eccsim::fourq_fpga {

/// A ROM word, decoded.
struct ControlWord {
    Pass pass;
    AdderOp adder = AdderOp::hold;
    bool load_a = false, load_b = false, write = false;
    std::uint8_t address_a = 0, address_b = 0;
};

using Rom = blocks::DecodedRom<ControlWord>;

std::shared_ptr<const Rom> decode(const Architecture& architecture, const microcode::RomImage& image,
                                  const microcode::Flow& flow);

/// The field arithmetic unit: RAM, multiplier path, adder path, and the ROM controller with its address
/// recoder.
class FieldCore : public blocks::RomCore<ControlWord> {
public:
    FieldCore(const sc_core::sc_module_name& name, const Architecture& architecture,
              const std::shared_ptr<const Rom>& rom);

    void start(const Job& job, DigitBuffer& digits) override;
    Cycles advance(Cycles limit) override;
    Outcome outcome() const override;
    void reset() override;
    void add_probes(Probes& probes) const override;
    void add_statistics(Statistics& statistics) const override;

    /// A RAM word in 0..p-1. The datapath has two forms of zero, 0 and p.
    Integer reduced_word(unsigned address) const;

private:
    using Ram = blocks::Memory<Uint128, 2, 1, read_latency>;

    void cycle(const ControlWord& word);
    Ram::Write write_port(const ControlWord& word) const;

    void add_views(Probes& probes) const;

    bool condition(int id) const override;
    void signal(int id) override;
    void select_digit(unsigned digit);

    void load_element(unsigned address, const Integer& packed);
    Integer element(unsigned address) const;

    Architecture architecture_;
    Ram ram_;
    blocks::MultiplierPipeline<PartialProducts> multiplier_;
    blocks::AdderPath<MersenneAdder> adder_;
    Interpreter fast_;

    /// The address recoder's answer to each address, under the present digit.
    std::array<std::uint16_t, ram_words> recoded_{};
    unsigned digit_ = 0;
    DigitBuffer* digits_ = nullptr;
    /// The ladder's scalar, and the multiplier whose bits it is shifting out.
    Integer scalar_, ladder_bits_;
    int ladder_bit_ = 0;

    unsigned command_ = 0;
    /// A command that only cleared the cofactor leaves its point for the next multiplication.
    bool point_cleared_ = false;
    bool fresh_point_ = false;
};

}  // namespace eccsim::fourq_fpga
