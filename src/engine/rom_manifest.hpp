#pragma once

#include "engine/job.hpp"

namespace eccsim::engine {

/// An image as `manifest` and `words`, and back.
Json rom_json(const Subject& subject, const microcode::RomImage& image);
microcode::RomImage read_rom(const Subject& subject, const Json& rom);

/// The reply to a `rom` job.
Json rom_reply(const Subject& subject);

/// The job's own image if it brings one, and otherwise the compiled program. An image is refused only where
/// the machine cannot load it; what it then computes is the simulation's to show.
microcode::RomImage job_rom(const Subject& subject, const Json& job);

}  // namespace eccsim::engine
