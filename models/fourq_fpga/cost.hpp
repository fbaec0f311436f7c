#pragma once

#include "microcode/rom_image.hpp"
#include "sim/cost.hpp"

namespace eccsim::fourq_fpga {

Cost estimate_cost(const Config& config, const microcode::RomImage& rom, const Device& device);

}  // namespace eccsim::fourq_fpga
