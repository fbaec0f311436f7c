#include "gfp/cost.hpp"

#include <algorithm>
#include <array>

#include "gfp/architecture.hpp"

// The paper's Tables III, IV, VII and VIII. One build serves every field, so nothing here depends on the
// curve.
namespace eccsim::gfp {
namespace {

/// For words of 16, 32 and 64 bits, or for 2, 4 and 8 elements.
using Series = std::array<double, 3>;

struct Builds {
    bool high_speed;
    const char* device;
    /// The maker's unit of area.
    const char* unit;
    Series area, luts, ffs, clock_mhz;
};

constexpr Builds builds[] = {
    {true, "xc7z020", "slices", {1224, 1172, 1135}, {2765, 2720, 3072}, {4606, 4572, 4678}, {178, 168, 130}},
    {true, "xc7vx485t", "slices", {996, 1227, 1269}, {3144, 2681, 3036}, {4606, 4572, 4678}, {243, 214, 184}},
    {true,
     "xc6vlx240t",
     "slices",
     {1174, 1110, 1316},
     {2840, 2886, 3041},
     {4606, 4572, 4678},
     {239, 212, 175}},
    {true, "5sgxea7", "alms", {2629, 2766, 2998}, {4841, 5076, 5660}, {5084, 5113, 5383}, {237, 212, 173}},
    {true, "ep4se530", "alms", {3681, 3731, 4312}, {4031, 4076, 3936}, {4617, 4582, 4687}, {191, 176, 134}},
    {true, "m2gl010", "les", {6839, 7017, 7846}, {5927, 6007, 6737}, {4926, 4962, 5226}, {93, 84, 75}},
    {false, "xc7z020", "slices", {318, 407, 469}, {1118, 1353, 1697}, {939, 1015, 1169}, {164, 182, 179}},
    {false, "xc7a100t", "slices", {312, 466, 527}, {1135, 1310, 1675}, {939, 1015, 1169}, {187, 187, 186}},
    {false, "xc6slx16", "slices", {325, 371, 466}, {1166, 1360, 1758}, {948, 1024, 1178}, {155, 143, 152}},
    {false, "5sgxea7", "alms", {588, 676, 883}, {961, 1162, 1501}, {647, 746, 1222}, {224, 216, 224}},
    {false, "5ceba4", "alms", {588, 680, 858}, {961, 1162, 1517}, {571, 692, 937}, {119, 122, 121}},
    {false, "ep4se530", "alms", {899, 835, 1007}, {933, 1216, 1554}, {952, 785, 974}, {185, 181, 182}},
    {false, "m2gl005", "les", {2522, 2753, 3205}, {2079, 2385, 2835}, {1269, 1341, 1491}, {97, 81, 94}},
};

struct Powers {
    bool high_speed;
    const char* device;
    Series static_mw, dynamic_mw;
};

constexpr double power_clock_mhz = 100;
constexpr Powers powers[] = {
    {true, "xc7z020", {100, 100, 100}, {31, 40, 51}},
    {true, "xc7vx485t", {241, 241, 241}, {30, 36, 52}},
    {true, "xc6vlx240t", {3423, 3423, 3424}, {54, 45, 86}},
    {true, "xc7a100t", {82, 82, 82}, {39, 40, 47}},
    {true, "xc6slx16", {20, 20, 20}, {26, 24, 36}},
    {true, "m2gl010", {11, 12, 13}, {0.3, 1, 1}},
    {false, "xc7z020", {100, 100, 100}, {12, 18, 31}},
    {false, "xc7a100t", {82, 82, 82}, {17, 22, 39}},
    {false, "xc6slx16", {20, 20, 20}, {6, 8, 19}},
    {false, "m2gl005", {11, 12, 11}, {1, 0.4, 1}},
};

/// Both variants were built on it, and device clock factors are relative to it.
constexpr const char* reference_device = "xc7z020";

template <class Row, std::size_t Count>
const Row* find_row(const Row (&rows)[Count], bool high_speed, const std::string& device) {
    const Row* row = std::find_if(
        rows, rows + Count, [&](const Row& r) { return r.high_speed == high_speed && device == r.device; });
    return row == rows + Count ? nullptr : row;
}

/// Linear between the published sizes, which are 1, 2 and 4 times the smallest. Beyond them, with the overall
/// slope.
double at(const Series& series, double size) {
    if (size < 1 || size > 4)
        return (size < 1 ? series[0] : series[2]) +
               std::max(0.0, series[2] - series[0]) / 3 * (size - (size < 1 ? 1 : 4));
    return size <= 2 ? series[0] + (series[1] - series[0]) * (size - 1)
                     : series[1] + (series[2] - series[1]) * (size - 2) / 2;
}

}  // namespace

Cost estimate_cost(const Config& config, const Device& device) {
    const auto architecture = Architecture::of(config);
    const double size = architecture.high_speed ? architecture.word_bits / 16.0
                                                : architecture.pes / 2.0 * architecture.word_bits / 16;
    const double published_size = std::clamp(size, 1.0, 4.0);
    const int cores = config.integer("cores");
    const Builds* own = find_row(builds, architecture.high_speed, device.name);
    const Builds& row = own != nullptr ? *own : *find_row(builds, architecture.high_speed, reference_device);

    Cost cost;
    cost.area_unit = row.unit;
    cost.components = {{"processor",
                        cores,
                        {{row.unit, at(row.area, size)},
                         {"luts", at(row.luts, size)},
                         {"ffs", at(row.ffs, size)},
                         {"dsps", 0}}}};
    // Two RAMs, each a block for every 16 bits of its word. Other makers' blocks are not counted.
    if (cost.area_unit == "slices")
        cost.components.push_back({"operand RAMs", cores, {{"brams", 2 * architecture.word_bits / 16}}});
    if (own == nullptr) cost.convert_logic(6, device);
    cost.clock_mhz = at(row.clock_mhz, published_size) * (own != nullptr ? 1 : device.clock_factor);
    if (!architecture.high_speed) {
        // Wider words slow the lightweight elements as they do the high-speed ones.
        const Series& clocks = find_row(builds, true, reference_device)->clock_mhz;
        cost.clock_mhz *= at(clocks, architecture.word_bits / 16.0) / clocks[0];
    }

    const bool in_range =
        cores == 1 && size == published_size && (architecture.high_speed || architecture.word_bits == 16);
    const bool tabulated = in_range && architecture.ladder && (size == 1 || size == 2 || size == 4);
    const bool related = device.family == "7-series";
    cost.area_provenance = cost.clock_provenance =
        provenance_of(tabulated && own != nullptr, in_range && (own != nullptr || related));

    const Powers* measured = find_row(powers, architecture.high_speed, device.name);
    if (measured == nullptr && cost.area_unit != "slices") return cost;
    const Powers& power =
        measured != nullptr ? *measured : *find_row(powers, architecture.high_speed, reference_device);
    cost.power = {
        at(power.static_mw, published_size), cores * at(power.dynamic_mw, size) / power_clock_mhz,
        provenance_of(tabulated && measured != nullptr, in_range && (measured != nullptr || related)),
        power_clock_mhz};
    return cost;
}

}  // namespace eccsim::gfp
