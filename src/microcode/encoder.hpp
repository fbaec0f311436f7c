#pragma once

#include "microcode/rom_image.hpp"

namespace eccsim::microcode {

/// Packs a scheduled, allocated program into ROM words, routines in the program's order after the idle word.
RomImage encode(const Program& program);

}  // namespace eccsim::microcode
