#include "fourq_fpga/architecture.hpp"

namespace eccsim::fourq_fpga {

Architecture Architecture::of(const Config& config) {
    Architecture architecture{config.integer("pipeline_depth"), config.integer("dsps"),
                              config.text("variant") == "ladder"};
    if (architecture.ladder) architecture.scalar_bits = config.integer("scalar_bits");
    return architecture;
}

int Architecture::tile_a_bits() const { return dsps >= 32 ? 128 : dsps >= 8 ? 64 : dsps >= 2 ? 32 : 16; }

int Architecture::tile_b_bits() const { return dsps * 16 * 16 / tile_a_bits(); }

std::vector<Pass> Architecture::passes() const {
    using Kind = Pass::Kind;
    if (dsps == 64) return {{Kind::load}, {Kind::whole}};
    if (dsps == 32) return {{Kind::load}, {Kind::row, 0, 0}, {Kind::shift}, {Kind::row, 0, 1}};

    std::vector<Pass> list{{Kind::load}};
    const auto limb_product = [&](std::uint8_t i, std::uint8_t j) {
        for (int a = 0; a < 64; a += tile_a_bits()) {
            for (int b = 0; b < 64; b += tile_b_bits()) {
                list.push_back({dsps == 16 ? Kind::limbs : Kind::tile, i, j, static_cast<std::uint8_t>(a),
                                static_cast<std::uint8_t>(b)});
            }
        }
    };
    limb_product(0, 0);
    list.push_back({Kind::shift});
    limb_product(0, 1);
    limb_product(1, 0);
    list.push_back({Kind::shift});
    limb_product(1, 1);
    return list;
}

unsigned Architecture::recode(unsigned member, unsigned digit) const {
    // The ladder's placeholders are the point that the bit selects, then the other one.
    if (ladder) return cell::indexed + (member ^ (digit << 2));

    // An entry is (X + Y, Y - X, 2Z, 2dT, -2dT); its negative swaps the first two and takes the last.
    constexpr unsigned negated[] = {1, 0, 2, 4};
    const bool plus = (digit & 8) != 0;
    const unsigned coordinate = plus ? member / 2 : negated[member / 2];
    return cell::indexed + (digit & 7) * cell::table_entry_words + 2 * coordinate + member % 2;
}

}  // namespace eccsim::fourq_fpga
