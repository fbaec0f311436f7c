#pragma once

#include "sim/cost.hpp"

namespace eccsim::curve448 {

Cost estimate_cost(const Config& config, const Device& device);

}  // namespace eccsim::curve448
