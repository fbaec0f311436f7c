#pragma once

#include <memory>

#include "sim/workload.hpp"

namespace eccsim::fourq {

struct WorkloadOptions {
    /// Points are Montgomery x-coordinates.
    bool x_only = false;
    bool clear_cofactor = false;
    /// Whether the design has the `cofactor` key, for the advice in an error.
    bool can_clear_cofactor = false;
    int scalar_bits = 256;
};

/// An element of GF(p²) in a register: the real part in the low 128 bits, the imaginary part above it.
constexpr int part_bits = 128, element_bits = 255;

HostInterface host_interface(const WorkloadOptions& options, unsigned commands);

std::unique_ptr<Workload> make_workload(const WorkloadOptions& options);

}  // namespace eccsim::fourq
