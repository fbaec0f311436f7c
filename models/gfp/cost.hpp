#pragma once

#include "sim/cost.hpp"

namespace eccsim::gfp {

Cost estimate_cost(const Config& config, const Device& device);

}  // namespace eccsim::gfp
