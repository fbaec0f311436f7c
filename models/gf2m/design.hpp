#pragma once

#include "sim/design.hpp"

namespace eccsim::gf2m {

/// The pipelined Montgomery ladder over binary fields.
const Design& design();

}  // namespace eccsim::gf2m
