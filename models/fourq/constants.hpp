#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "arith/integer.hpp"

// The constants of Costello and Longa's endomorphisms and scalar decomposition.
namespace eccsim::fourq {

/// A constant that the formulas name, as its real and imaginary parts.
std::optional<std::array<Integer, 2>> constant(const std::string& name);

using Vector = std::array<std::uint64_t, 4>;

constexpr std::uint64_t minus(std::uint64_t value) { return 0 - value; }

/// The lattice basis b1 to b4, modulo 2^64.
constexpr std::array<Vector, 4> basis{{
    {0x0906ff27e0a0a196, minus(0x1363e862c22a2da0), 0x07426031ecc8030f, minus(0x084f739986b9e651)},
    {0x1d495bea84fcc2d4, minus(0x0000000000000001), 0x0000000000000001, 0x25dbc5bc8dd167d0},
    {0x17abad1d231f0302, 0x02c4211ae388da51, minus(0x2e4d21c98927c49f), 0x0a9e6f44c02ecd97},
    {0x136e340a9108c83f, 0x3122df2dc3e0ff32, minus(0x068a49f02aa8a9b5), minus(0x18d5087896de0aea)},
}};

/// The rounding constants l1 to l4, least significant word first.
constexpr std::array<Vector, 4> rounding{{
    {0x259686e09d1a7d4f, 0xf75682ace6a6bd66, 0xfc5bb5c5ea2be5df, 0x0000000000000007},
    {0xd1ba1d84dd627afb, 0x2bd235580f468d8d, 0x8fd4b04caa6c0f8a, 0x0000000000000003},
    {0x9b291a33678c203c, 0xc42bd6c965dca902, 0xd038bf8d0bffbaf6, 0x0000000000000000},
    {0x12e5666b77e7fdc0, 0x81cbdc3714983d82, 0x1b073877a22d8410, 0x0000000000000003},
}};

/// 5·b2 - 3·b3 + 2·b4, which makes every sub-scalar positive.
constexpr Vector offset{0x72482c5251a4559c, 0x59f95b0add276f6c, 0x7dd2d17c4625fa78, 0x6bc57def56ce8877};

}  // namespace eccsim::fourq
