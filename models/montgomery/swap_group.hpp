#pragma once

#include "microcode/program.hpp"

namespace eccsim::montgomery {

/// Two points of two coordinates lie in cells 0 to 3, and a key bit of one swaps them.
constexpr unsigned swap_points(unsigned address, bool key_bit) {
    return key_bit && address < 4 ? address ^ 2 : address;
}

/// The four coordinates of a ladder's two points, behind the placeholders from `first` on. `recode` is the
/// hardware's answer to a placeholder and the key bit.
inline microcode::Group swap_group(int bank, unsigned first = 0,
                                   unsigned (*recode)(unsigned, bool) = swap_points) {
    microcode::Group group{bank, {}, {{}, {}}};
    for (unsigned placeholder = first; placeholder < first + 4; ++placeholder) {
        group.placeholders.push_back(static_cast<int>(placeholder));
        for (const int key_bit : {0, 1})
            group.addresses[key_bit].push_back(static_cast<int>(recode(placeholder, key_bit != 0)));
    }
    return group;
}

}  // namespace eccsim::montgomery
