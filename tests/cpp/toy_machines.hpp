#pragma once

#include "microcode/program.hpp"

// Small machines that differ in kind from FourQ's, as the other papers' do.
namespace toys {

using namespace eccsim::microcode;
using Source = Control::Source;

inline Read read_at(int bank, int first, int last) { return {bank, Window{first, last}}; }
inline Write write_at(int bank, int clobbers, int ready) { return {bank, Write::Store{clobbers, ready}}; }

inline Instruction instruction(const Program& program, const std::string& operation,
                               std::vector<Operand> outputs, std::vector<Operand> inputs, int cycle = 0) {
    return {program.machine.operation(operation), std::move(inputs), std::move(outputs), 0, 0, {cycle, 0}};
}

/// A register bank and one pipeline of `depth` stages, which takes an instruction a cycle and reads its
/// addend in the last stage. With `forwarding`, a product can go to `product_and_sum` one cycle early.
inline Machine pipelined_machine(int depth, bool forwarding) {
    Machine m;
    const int issue = m.add_resource("issue");
    m.add_bank({"registers", 16, 8, true});
    const int opcode = m.add_field("opcode", 3), route = m.add_field("route_a", 1);
    m.add_field("route_b", 1);
    const auto form = [&](int code) {
        Form f{"",
               {{issue, 0, 1}},
               {read_at(0, 0, 0), read_at(0, 0, 0)},
               {write_at(0, depth, depth)},
               {{0, opcode, Source::constant, code}}};
        f.writes[0].bypass = {0, {depth - 1, depth - 1}};
        return f;
    };
    m.add_operation("product", {form(1)});

    Form with_addend = form(2);
    with_addend.reads.push_back(read_at(0, depth - 1, depth - 1));
    m.add_operation("product_plus", {with_addend});

    Form with_copy = form(3);
    with_copy.reads.push_back(read_at(0, depth - 1, depth - 1));
    with_copy.writes.push_back(write_at(0, 1, 1));
    m.add_operation("product_plus_and_copy", {with_copy});

    Form with_sum = form(4);
    with_sum.writes.push_back(write_at(0, 1, 1));
    for (int slot = 0; forwarding && slot < 2; ++slot) {
        with_sum.reads[slot].bypass = {0, 1};
        with_sum.controls.push_back({0, route + slot, Source::input_route, slot});
    }
    m.add_operation("product_and_sum", {with_sum});
    return m;
}

/// An adder from bank 0 to bank 1 (16 cycles) and a multiplier back (load 14, compute 32, store 14). Reading
/// two operands takes both ports of a bank.
inline Machine butterfly_machine(int words) {
    Machine m;
    const int a = m.add_bank({"A", words, 448}), b = m.add_bank({"B", words, 448});
    const int ports_a = m.add_resource("ports of A", 2), ports_b = m.add_resource("ports of B", 2);
    const int adder = m.add_resource("adder"), multiplier = m.add_resource("multiplier");
    const int add = m.add_field("add", 1), mul = m.add_field("mul", 1);
    const Form sum{"",
                   {{adder, 0, 16}, {ports_a, 0, 14}, {ports_a, 0, 14}, {ports_b, 2, 16}},
                   {read_at(a, 0, 13), read_at(a, 0, 13)},
                   {write_at(b, 3, 16)},
                   {{0, add, Source::constant, 1}}};
    m.add_operation("add", {sum});
    m.add_operation("mul", {{"",
                             {{multiplier, 0, 46}, {ports_b, 0, 14}, {ports_b, 0, 14}, {ports_a, 46, 60}},
                             {read_at(b, 0, 13), read_at(b, 0, 13)},
                             {write_at(a, 47, 60)},
                             {{0, mul, Source::constant, 1}}}});
    return m;
}

/// One word for each instruction, held until its units are done. A word can name a product, a sum or both.
inline Machine handshake_machine() {
    Machine m;
    m.add_bank({"ram", 16, 32});
    for (const std::string unit : {"mul", "add"}) {
        const int resource = m.add_resource(unit);
        const int go = m.add_field(unit, 1), a = m.add_field(unit + "_a", 4), b = m.add_field(unit + "_b", 4);
        const int c = m.add_field(unit + "_c", 4);
        m.add_operation(unit, {{"",
                                {{resource, 0, 1}},
                                {read_at(0, 0, 0), read_at(0, 0, 0)},
                                {write_at(0, 1, 1)},
                                {{0, go, Source::constant, 1},
                                 {0, a, Source::input_address, 0},
                                 {0, b, Source::input_address, 1},
                                 {0, c, Source::output_address, 0}}}});
    }
    return m;
}

}  // namespace toys
