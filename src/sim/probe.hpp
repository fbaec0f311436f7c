#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "arith/field.hpp"
#include "sim/numbers.hpp"

namespace eccsim {

/// A signal that a trace shows and `validate` compares. It is read between cycles, so it costs nothing in a
/// run that is not traced.
struct Probe {
    std::string name;
    int bits = 1;
    std::string meaning;
    /// The one-bit probe that says when this one matters; empty if it always does.
    std::string valid_when;
    std::function<Integer()> read;
    /// It is no wire of the paper's machine, but shows what `validate` checks at the `values` level.
    bool view = false;
};

/// A unit whose n-th result must be, in the field, what its n-th operands give.
struct ArithmeticUnit {
    /// Its probes are NAME_start, NAME_a and NAME_b; NAME_done and NAME_result; and NAME_op if need be.
    std::string name;
    /// What a result is called.
    std::string noun;
    /// By the value of NAME_op.
    std::vector<arith::FieldOperation> operations;
    int operand_bits = 0, result_bits = 0;
    /// It works on one part of an element of an extension field.
    bool in_base_field = false;

    struct Task {
        Integer a, b;
        unsigned operation = 0;
    };
};

class Probes {
public:
    /// `read` returns a bool, an unsigned integer, an array of 64-bit limbs or an Integer.
    template <class Read>
    void add(std::string name, int bits, std::string meaning, Read read, std::string valid_when = {}) {
        list_.push_back({std::move(name), bits, std::move(meaning), std::move(valid_when), [read] {
                             if constexpr (std::is_integral_v<decltype(read())>) {
                                 return to_integer(static_cast<Uint128>(read()));
                             } else {
                                 return to_integer(read());
                             }
                         }});
    }

    /// As `add`, for the probes that a workload's `intermediates` name.
    template <class Read>
    void add_view(std::string name, int bits, std::string meaning, Read read, std::string valid_when = {}) {
        add(std::move(name), bits, std::move(meaning), read, std::move(valid_when));
        list_.back().view = true;
    }

    /// `taken` gives the operands in the one cycle in which the unit takes them, and `given` likewise a
    /// result.
    void add_unit(ArithmeticUnit unit, const std::function<std::optional<ArithmeticUnit::Task>()>& taken,
                  const std::function<std::optional<Integer>()>& given);
    /// The views that `loop_points` names. `coordinate` gets the index into `axes`, such as "xyz".
    void add_loop_point(const std::string& axes, int bits, const std::function<bool()>& valid,
                        const std::function<Integer(unsigned)>& coordinate);
    /// The views that `ladder_bits` names.
    void add_loop_digit(int bits, const std::function<bool()>& valid, const std::function<unsigned()>& digit);

    /// The probe `enable` writes to a memory. Those named `enable`_… that are valid with it say where and
    /// what.
    void declare_write(std::string enable) { writes_.push_back(std::move(enable)); }

    const std::vector<Probe>& list() const { return list_; }
    const std::vector<ArithmeticUnit>& units() const { return units_; }
    const std::vector<std::string>& writes() const { return writes_; }

private:
    std::vector<Probe> list_;
    std::vector<ArithmeticUnit> units_;
    std::vector<std::string> writes_;
};

/// The probes of one unit: a scope of the trace.
struct ProbeScope {
    std::string name;
    /// The name without its number: `core`, `host`, or the front unit's.
    std::string unit;
    Probes probes;
};

/// Bits needed to hold values up to `largest`.
constexpr int bits_for(std::uint64_t largest) { return largest < 2 ? 1 : 1 + bits_for(largest / 2); }

}  // namespace eccsim
