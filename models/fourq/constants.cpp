#include "fourq/constants.hpp"

#include <map>

namespace eccsim::fourq {

std::optional<std::array<Integer, 2>> constant(const std::string& name) {
    static const std::map<std::string, std::array<const char*, 2>> table{
        {"one", {"1", "0"}},
        {"d", {"0x00000000000000e40000000000000142", "0x5e472f846657e0fcb3821488f1fc0c8d"}},
        {"two_d", {"0x00000000000001c80000000000000284", "0x3c8e5f08ccafc1f967042911e3f8191b"}},
        {"c_tau", {"0x1964de2c3afad20c74dcd57cebce74c3", "0x000000000000000c0000000000000012"}},
        {"c_tau_dual", {"0x4aa740eb230586529ecaa6d9decdf034", "0x7ffffffffffffff40000000000000011"}},
        {"c_phi0", {"0x0000000000000005fffffffffffffff7", "0x2553a0759182c3294f65536cef66f81a"}},
        {"c_phi1", {"0x00000000000000050000000000000007", "0x62c8caa0c50c62cf334d90e9e28296f9"}},
        {"c_phi2", {"0x000000000000000f0000000000000015", "0x78df262b6c9b5c982c2cb7154f1df391"}},
        {"c_phi3", {"0x00000000000000020000000000000003", "0x5084c6491d76342a92440457a7962ea4"}},
        {"c_phi4", {"0x00000000000000030000000000000003", "0x12440457a7962ea4a1098c923aec6855"}},
        {"c_phi5", {"0x000000000000000a000000000000000f", "0x459195418a18c59e669b21d3c5052df3"}},
        {"c_phi6", {"0x00000000000000120000000000000018", "0x0b232a8314318b3ccd3643a78a0a5be7"}},
        {"c_phi7", {"0x00000000000000180000000000000023", "0x3963bc1c99e2ea1a66c183035f48781a"}},
        {"c_phi8", {"0x00000000000000aa00000000000000f0", "0x1f529f860316cbe544e251582b5d0ef0"}},
        {"c_phi9", {"0x00000000000008700000000000000bef", "0x0fd52e9cfe00375b014d3e48976e2505"}},
        {"c_psi1", {"0x2af99e9a83d54a02edf07f4767e346ef", "0x00000000000000de000000000000013a"}},
        {"c_psi2", {"0x00000000000000e40000000000000143", "0x21b8d07b99a81f034c7deb770e03f372"}},
        {"c_psi3", {"0x00000000000000060000000000000009", "0x4cb26f161d7d69063a6e6abe75e73a61"}},
        {"c_psi4", {"0x7ffffffffffffff9fffffffffffffff6", "0x334d90e9e28296f9c59195418a18c59e"}},
        {"a24", {"0x7fffffffffffff1c0000000000000142", "0x18dea0d6fda1e853eab72d5ccf04da06"}},
    };
    const auto found = table.find(name);
    if (found == table.end()) return std::nullopt;
    return std::array<Integer, 2>{Integer(found->second[0]), Integer(found->second[1])};
}

}  // namespace eccsim::fourq
