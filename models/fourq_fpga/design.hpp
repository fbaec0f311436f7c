#pragma once

#include "sim/design.hpp"

namespace eccsim::fourq_fpga {

/// FourQ on a Zynq-7020: single-core, multi-core, and the Montgomery ladder.
const Design& design();

}  // namespace eccsim::fourq_fpga
