#pragma once

#include "sim/design.hpp"

namespace eccsim::curve448 {

/// X448 on DSP blocks, with its countermeasures.
const Design& design();

}  // namespace eccsim::curve448
