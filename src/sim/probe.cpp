#include "sim/probe.hpp"

namespace eccsim {

void Probes::add_unit(ArithmeticUnit unit, const std::function<std::optional<ArithmeticUnit::Task>()>& taken,
                      const std::function<std::optional<Integer>()>& given) {
    const std::string &name = unit.name, start = name + "_start", done = name + "_done";
    const auto task = [taken] { return taken().value_or(ArithmeticUnit::Task{}); };
    add_view(start, 1, "the operands of a " + unit.noun + " are taken",
             [taken] { return taken().has_value(); });
    if (const std::size_t count = unit.operations.size(); count > 1) {
        std::string codes;
        for (std::size_t i = 0; i < count; ++i)
            codes += (i == 0 ? "" : "; ") + std::to_string(i) + " for " + unit.operations[i].formula;
        add_view(
            name + "_op", bits_for(count - 1), codes, [task] { return task().operation; }, start);
    }
    add_view(
        name + "_a", unit.operand_bits, "its operand a", [task] { return task().a; }, start);
    add_view(
        name + "_b", unit.operand_bits, "its operand b", [task] { return task().b; }, start);
    add_view(done, 1, "the oldest " + unit.noun + " is ready", [given] { return given().has_value(); });
    add_view(
        name + "_result", unit.result_bits, "that " + unit.noun + ", reduced or not",
        [given] { return given().value_or(0); }, done);
    units_.push_back(std::move(unit));
}

void Probes::add_loop_point(const std::string& axes, int bits, const std::function<bool()>& valid,
                            const std::function<Integer(unsigned)>& coordinate) {
    add_view("loop_valid", 1, "the main loop's point is whole: at first, and after each step", valid);
    for (unsigned i = 0; i < axes.size(); ++i) {
        add_view(
            std::string("loop_") + axes[i], bits, std::string("its projective ") + axes[i],
            [coordinate, i] { return coordinate(i); }, "loop_valid");
    }
}

void Probes::add_loop_digit(int bits, const std::function<bool()>& valid,
                            const std::function<unsigned()>& digit) {
    add_view("loop_digit_valid", 1, "the main loop takes a digit, the highest first", valid);
    add_view("loop_digit", bits, "that digit", digit, "loop_digit_valid");
}

}  // namespace eccsim
