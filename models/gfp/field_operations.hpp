#pragma once

#include "blocks/field_interpreter.hpp"
#include "gfp/field_setup.hpp"

namespace eccsim::gfp {

using Interpreter = blocks::FieldInterpreter<Limbs, FieldSetup>;

/// What each of the machine's operations computes, for the fast mode.
const Interpreter::Operations& field_operations();

}  // namespace eccsim::gfp
