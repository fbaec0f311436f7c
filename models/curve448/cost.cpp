#include "curve448/cost.hpp"

#include "curve448/architecture.hpp"

// The paper's Tables 1, 3 and 4 and section 5.1. It gives no power.
namespace eccsim::curve448 {
namespace {

constexpr double clock_mhz = 100;
/// The paper gives the countermeasures' slices only together; they are shared out by LUTs.
constexpr double protection_slices_per_lut = 183.0 / (954 + 124);

Resources resources(double luts, double ffs, double slices, int dsps, int brams = 0) {
    return {{"luts", luts}, {"ffs", ffs}, {"slices", slices}, {"dsps", dsps}, {"brams", brams}};
}

}  // namespace

Cost estimate_cost(const Config& config, const Device& device) {
    const auto architecture = Architecture::of(config);
    const int cores = config.integer("cores");
    // Assumed: the lanes' logic grows with their number, and the operand registers do not.
    const double lanes = static_cast<double>(architecture.dsps) / Architecture{}.dsps;
    Cost cost;
    cost.components = {
        {"multiplier", cores,
         resources(2737 * lanes, 1356, 764 * (2737 * lanes + 1356) / (2737 + 1356), architecture.dsps)},
        {"adder", cores, resources(6, 6, 5, 2)},
        {"controller and memories", cores, resources(617, 529, 194, 0, 2)}};
    const auto extra = [&](bool present, const char* name, double luts, double ffs, int dsps) {
        if (present)
            cost.components.push_back(
                {name, cores, resources(luts, ffs, luts * protection_slices_per_lut, dsps)});
    };
    extra(architecture.pipelined, "finishing stage", 0, 0, 2);
    extra(architecture.blinding, "scalar blinding", 954, 741, 2);
    extra(architecture.random_coordinates, "random coordinates", 0, 4, 0);
    extra(architecture.address_shuffling, "address shuffling", 124, 3, 0);
    cost.convert_logic(6, device);
    cost.clock_mhz = clock_mhz * device.clock_factor;

    constexpr int most_cores_estimated = 7;
    const bool in_range =
        lanes == 1 && !architecture.pipelined && device.family == "7-series" && cores <= most_cores_estimated;
    const bool all_or_none = architecture.blinding == architecture.random_coordinates &&
                             architecture.blinding == architecture.address_shuffling;
    cost.area_provenance = cost.clock_provenance =
        provenance_of(in_range && all_or_none && cores == 1 && device.name == "xc7z020", in_range);
    return cost;
}

}  // namespace eccsim::curve448
