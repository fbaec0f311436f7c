#include "curve448/workload.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "arith/x448.hpp"
#include "sim/errors.hpp"

namespace eccsim::curve448 {
namespace {

constexpr std::size_t element_bytes = field_bits / 8;

Integer from_byte_string(const std::string& text, const char* what) {
    std::string digits = lower_case(text);
    digits.erase(std::remove_if(digits.begin(), digits.end(),
                                [](char c) { return std::string(" \t\r\n:_").find(c) != std::string::npos; }),
                 digits.end());
    if (digits.size() != 2 * element_bytes ||
        digits.find_first_not_of("0123456789abcdef") != std::string::npos) {
        throw InputError(fmt::format(
            "with --bytes, {} must be {} bytes: {} hexadecimal digits without 0x, and it has {} characters",
            what, element_bytes, 2 * element_bytes, digits.size()));
    }
    std::string reversed;
    for (std::size_t byte = element_bytes; byte-- > 0;) reversed += digits.substr(2 * byte, 2);
    return Integer(reversed, 16);
}

std::string to_byte_string(const Integer& value) {
    std::string text;
    for (int lsb = 0; lsb < field_bits; lsb += 8)
        text += fmt::format("{:02x}", bit_field(value, lsb, 8).get_ui());
    return text;
}

class X448Workload : public Workload {
public:
    explicit X448Workload(const Architecture& architecture) : architecture_(architecture) {}

    Operation prepare(const Request& request, Random& random) const override {
        if (request.y) throw InputError("Curve448's ladder takes the x-coordinate alone: leave out y");
        const auto read = [&](const std::string& text, const char* what) {
            return request.bytes ? from_byte_string(text, what) : parse_integer(text, what, field_bits);
        };
        Integer scalar =
            request.scalar ? read(*request.scalar, "the scalar") : random.full_length(field_bits);
        if (request.bytes) scalar = arith::X448::clamp(scalar);
        const Integer u = request.x              ? read(*request.x, "x")
                          : request.random_point ? draw(random)
                                                 : arith::X448::generator;
        if (request.x && !can_multiply(u)) {
            throw InputError(
                "x is on the curve's twist, where blinding by the curve's order gives a wrong result: set "
                "blinding = false");
        }

        Operation operation{scalar, shown(u, request.bytes), {command::multiply, {scalar, u}}};
        auto& operands = operation.job.operands;
        if (architecture_.blinding) operands.push_back(random.bits(blinding_bits));
        // A λ of zero would turn every result into zero.
        if (architecture_.random_coordinates)
            operands.emplace_back(1 + random.below(x448_.field.prime() - 1));
        if (architecture_.address_shuffling) operands.push_back(random.bits(offset_bits));
        return operation;
    }

    Point result(const Operation& operation, const Outcome& outcome) const override {
        return shown(outcome.results.at(0), !operation.point.bytes.empty());
    }

    Point expected(const Operation& operation) const override {
        return shown(x448_.multiply(operation.scalar, operation.point.x.at(0)).x,
                     !operation.point.bytes.empty());
    }

    int security_bits() const override { return bit_length(x448_.order) / 2; }

    Operation observed(const Observation& seen) const override {
        Operation operation = Workload::observed(seen);
        if (architecture_.blinding)
            operation.job.operands.at(2) =
                seen.count("blinding_factor") != 0 ? seen.at("blinding_factor") : 0;
        return operation;
    }

    std::optional<Arithmetic> arithmetic() const override {
        return Arithmetic{arith::prime_field(x448_.field.prime())};
    }

    std::vector<Sequence> intermediates() const override {
        const auto points = [this](const Operation& operation) {
            const auto [curve, point] = lift_x(x448_.field, arith::X448::a, operation.job.operands.at(1));
            std::vector<Sequence::Item> items;
            for (const auto& sum :
                 running_sums(curve, arith::MontgomeryCurve::neutral(), key_bits(operation), point))
                items.push_back({sum.x, sum.infinity ? 0 : 1});
            return items;
        };
        return {ladder_bits([this](const Operation& operation) { return key_bits(operation); }),
                loop_points({{"loop_x", 1}, {"loop_z", 1}}, points)};
    }

private:
    std::vector<bool> key_bits(const Operation& operation) const {
        const auto& operands = operation.job.operands;
        const Integer factor = architecture_.blinding ? operands.at(2) : 0;
        return arith::bits_downwards(operands.at(0) + factor * arith::X448::cofactor * x448_.order,
                                     architecture_.ladder_steps());
    }

    static Point shown(const Integer& x, bool bytes) {
        return {{x}, {}, false, bytes ? to_byte_string(x) : ""};
    }

    bool can_multiply(const Integer& u) const {
        return !architecture_.blinding || x448_.multiply(arith::X448::cofactor * x448_.order, u).infinity;
    }

    Integer draw(Random& random) const {
        for (;;) {
            if (Integer u = random.bits(field_bits); can_multiply(u)) return u;
        }
    }

    Architecture architecture_;
    arith::X448 x448_;
};

}  // namespace

HostInterface host_interface(const Architecture& architecture) {
    HostInterface interface {
        command::multiply,
            {{"scalar", field_bits, "the scalar k, clamped by the host if at all"},
             {"x", field_bits, "the point's u, which may exceed p"}},
        {
            { "result_x", field_bits, "the result's u; 0 for infinity" }
        }
    };
    auto& operands = interface.operands;
    if (architecture.blinding)
        operands.push_back({"blinding_factor", blinding_bits, "random: the multiple of the curve's order"});
    if (architecture.random_coordinates)
        operands.push_back({"lambda", field_bits, "random: the starting point's Z, from 1 to p - 1"});
    if (architecture.address_shuffling)
        operands.push_back({"address_offset", offset_bits, "random: added to every slot's number"});
    return interface;
}

std::unique_ptr<Workload> make_workload(const Architecture& architecture) {
    return std::make_unique<X448Workload>(architecture);
}

}  // namespace eccsim::curve448
