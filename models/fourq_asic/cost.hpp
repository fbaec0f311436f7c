#pragma once

#include "sim/cost.hpp"

namespace eccsim::fourq_asic {

Cost estimate_cost(const Config& config, const Device& device);

}  // namespace eccsim::fourq_asic
