#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/job.hpp"

namespace eccsim {

/// A scalar multiplication as the user asks for it. What is missing is drawn, or is the generator.
struct Request {
    std::optional<std::string> scalar, x, y;
    bool bytes = false;
    bool random_point = false;
};

/// A point as users see it. A coordinate has one number for each component; an x-only design has no `y`.
struct Point {
    std::vector<Integer> x, y;
    bool infinity = false;
    /// RFC 7748's encoding, if the request was in bytes.
    std::string bytes = {};

    bool operator==(const Point& other) const {
        return x == other.x && y == other.y && infinity == other.infinity;
    }
};

struct Operation {
    Integer scalar;
    Point point;
    /// The command that multiplies. A design that can validate does so first, in a command of its own.
    Job job;
    /// Why the reference finds the point invalid. The simulated validation is left to find it too.
    std::string off_curve = {};
};

/// The host's side of a design: what to send, how to read the answer, and what the reference says it should
/// be.
class Workload {
public:
    virtual ~Workload() = default;

    /// Throws InputError.
    virtual Operation prepare(const Request& request, Random& random) const = 0;
    virtual Point result(const Operation& operation, const Outcome& outcome) const = 0;
    /// From `src/arith` alone.
    virtual Point expected(const Operation& operation) const = 0;
    virtual int security_bits() const = 0;
};

}  // namespace eccsim
