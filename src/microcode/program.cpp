#include "microcode/program.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace eccsim::microcode {

void MemoryMap::reserve(int bank, int address) {
    if (static_cast<int>(reserved_.size()) <= bank) reserved_.resize(bank + 1);
    if (static_cast<int>(reserved_[bank].size()) <= address) reserved_[bank].resize(address + 1);
    reserved_[bank][address] = true;
}

bool MemoryMap::reserved(int bank, int address) const {
    return bank < static_cast<int>(reserved_.size()) && address < static_cast<int>(reserved_[bank].size()) &&
           reserved_[bank][address];
}

Operand MemoryMap::pin(std::string name, int bank, int address) {
    reserve(bank, address);
    symbols_.push_back({Operand::Kind::address, bank, address, 0, std::move(name)});
    return symbols_.back();
}

Operand MemoryMap::pin(std::string name, int bank) {
    int address = 0;
    while (reserved(bank, address)) ++address;
    return pin(std::move(name), bank, address);
}

Operand MemoryMap::constant(const std::string& name, const Integer& value, int bank) {
    for (const auto& known : constants_) {
        if (known.name == name && known.bank == bank) {
            return {Operand::Kind::address, bank, known.address, 0, name};
        }
    }
    Operand cell = pin(name, bank);
    constants_.push_back({name, bank, cell.index, value});
    return cell;
}

std::vector<Operand> MemoryMap::add_group(Group group, const std::vector<std::string>& member_names) {
    for (const int placeholder : group.placeholders) reserve(group.bank, placeholder);
    for (const auto& choice : group.addresses) {
        for (const int address : choice) reserve(group.bank, address);
    }
    std::vector<Operand> members;
    members.reserve(member_names.size());
    for (const auto& name : member_names) {
        members.push_back({Operand::Kind::member, group.bank, static_cast<int>(members.size()),
                           static_cast<int>(groups_.size()), name});
    }
    groups_.push_back(std::move(group));
    return members;
}

int MemoryMap::resolve(const Operand& operand, int selector) const {
    if (operand.kind == Operand::Kind::temporary) return operand.cell;
    if (operand.kind == Operand::Kind::address) return operand.index;
    const auto& choices = groups_[operand.group].addresses;
    return choices[selector % choices.size()][operand.index];
}

int MemoryMap::selectors(const Routine& routine) const {
    std::size_t count = 1;
    for (const auto& instruction : routine.instructions) {
        for (const auto* operands : {&instruction.inputs, &instruction.outputs}) {
            for (const auto& operand : *operands) {
                if (operand.kind != Operand::Kind::member) continue;
                count = std::max(count, groups_[operand.group].addresses.size());
            }
        }
    }
    return static_cast<int>(count);
}

std::vector<std::pair<int, int>> MemoryMap::selector_pairs(const Routine& earlier,
                                                           const Routine& later) const {
    const int firsts = selectors(earlier), seconds = selectors(later);
    const bool related = later.selector != Routine::Selector::any && firsts > 1 && seconds > 1;
    std::vector<std::pair<int, int>> pairs;
    for (int first = 0; first < firsts; ++first) {
        for (int second = 0; second < seconds; ++second) {
            if (!related || (first == second) == (later.selector == Routine::Selector::same))
                pairs.emplace_back(first, second);
        }
    }
    return pairs;
}

const Routine& Program::routine(const std::string& name) const {
    for (const auto& candidate : routines) {
        if (candidate.name == name) return candidate;
    }
    throw std::logic_error("the program has no routine '" + name + "'");
}

int Program::drained(const Routine& routine) const {
    int end = 0;
    for (const auto& instruction : routine.instructions) {
        end = std::max(end, instruction.placement.cycle + form(instruction).length());
    }
    return end;
}

std::string Program::describe(const Instruction& instruction) const {
    const auto list = [](const std::vector<Operand>& operands) {
        std::string text;
        for (const auto& operand : operands) text += (text.empty() ? "" : ", ") + operand.name;
        return text;
    };
    return list(instruction.outputs) + " = " + machine.operations[instruction.operation].name + "(" +
           list(instruction.inputs) + ")";
}

}  // namespace eccsim::microcode
