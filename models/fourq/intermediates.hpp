#pragma once

#include "sim/probe.hpp"
#include "sim/workload.hpp"

// What a FourQ multiplication passes through, by the reference.
namespace eccsim::fourq {

/// Sub-scalars, digits, the table, and the main loop's points.
std::vector<Sequence> endomorphism_intermediates();
/// Bits and points; first those of the ladder that clears the cofactor, if the command asks for it.
std::vector<Sequence> ladder_intermediates(int scalar_bits);

/// The views of the table. `member` gets an entry's index, and 0 to 3 for X + Y, Y - X, 2Z and 2dT.
void add_table_probes(Probes& probes, const std::function<bool()>& valid,
                      const std::function<Integer(unsigned, unsigned)>& member);

}  // namespace eccsim::fourq
