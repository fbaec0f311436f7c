#pragma once

#include "sim/design.hpp"

namespace eccsim::fourq_asic {

/// FourQ in 65 nm, with one product in GF(p²) a cycle.
const Design& design();

}  // namespace eccsim::fourq_asic
