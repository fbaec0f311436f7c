#pragma once

#include "engine/job.hpp"

namespace eccsim::engine {

/// The reply to a `rom` job.
Json rom_reply(const Subject& subject);

/// The job's own image if it brings one, and otherwise the compiled program. An image is refused only where
/// the machine cannot load it; what it then computes is the simulation's to show.
microcode::RomImage job_rom(const Subject& subject, const Json& job);

}  // namespace eccsim::engine
