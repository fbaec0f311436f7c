#pragma once

#include "fourq_fpga/architecture.hpp"
#include "microcode/program.hpp"

namespace eccsim::fourq_fpga {

/// The controller's state machine, which is hardware: it runs whatever ROM has routines of these names.
microcode::Flow make_flow(const Architecture& architecture);

microcode::Program make_program(const Architecture& architecture);

}  // namespace eccsim::fourq_fpga
