#include "blocks/host_registers.hpp"

#include <algorithm>

namespace eccsim::blocks {
namespace {

constexpr std::size_t control_bytes = 8;

Integer from_bytes(const unsigned char* data, std::size_t length) {
    Integer value;
    mpz_import(value.get_mpz_t(), length, -1, 1, 0, 0, data);
    return value;
}

}  // namespace

HostRegisters::HostRegisters(FifoScheduler& scheduler, std::size_t bus_bytes)
    : scheduler_(scheduler), bus_bytes_(bus_bytes) {
    for (const auto& operand : scheduler.interface().operands)
        operands_.emplace_back(registers::bytes_of(operand.bits));
}

HostRegisters::Target HostRegisters::find(std::uint64_t address) const {
    if (address <
        (scheduler_.interface().has_fifos ? registers::fifo_cycles : registers::reset) + control_bytes) {
        return {Target::Kind::control, address - address % control_bytes, 0, control_bytes};
    }
    if (address < registers::operands || address >= registers::end) return {};
    const bool result = address >= registers::results;
    const auto& numbers = result ? scheduler_.interface().results : scheduler_.interface().operands;
    const std::size_t index =
        (address - (result ? registers::results : registers::operands)) / registers::window_bytes;
    const std::size_t offset = address % registers::window_bytes;
    if (index >= numbers.size() || offset >= registers::bytes_of(numbers[index].bits)) return {};
    return {result ? Target::Kind::result : Target::Kind::operand, address - offset, index,
            registers::bytes_of(numbers[index].bits)};
}

HostRegisters::Response HostRegisters::access(const Access& access, Cycles now, Cycles end) {
    const Target target = find(access.address);
    if (target.kind == Target::Kind::none || access.address % bus_bytes_ != 0) return Response::bad_address;
    const std::size_t offset = access.address - target.base;
    if (access.length == 0 || access.length % bus_bytes_ != 0 || access.length > target.size - offset) {
        return Response::bad_length;
    }
    if (!access.write) return read(target, access, now);
    if (target.kind == Target::Kind::result) return Response::bad_direction;
    if (target.kind == Target::Kind::operand) {
        std::copy_n(access.data, access.length, operands_[target.index].data() + offset);
        return Response::ok;
    }
    // Every control bit lies in a register's first bus word; a narrow bus may send the zeros above it apart.
    if (offset != 0) return from_bytes(access.data, access.length) == 0 ? Response::ok : Response::refused;
    return write_control(target.base, to_limbs<1>(from_bytes(access.data, access.length))[0], now, end);
}

std::size_t HostRegisters::debug(const Access& access, Cycles now) {
    const Target target = find(access.address);
    if (target.kind == Target::Kind::none) return 0;
    Access part = access;
    const std::size_t offset = access.address - target.base;
    part.length = std::min(access.length, target.size - offset);
    if (!access.write) return read(target, part, now) == Response::ok ? part.length : 0;
    if (target.kind != Target::Kind::operand) return 0;
    std::copy_n(part.data, part.length, operands_[target.index].data() + offset);
    return part.length;
}

HostRegisters::Response HostRegisters::read(const Target& target, const Access& access, Cycles now) {
    scheduler_.advance(now);
    Integer value;
    if (target.kind == Target::Kind::operand) {
        value = from_bytes(operands_[target.index].data(), target.size);
    } else if (target.kind == Target::Kind::result || target.base == registers::cycles ||
               target.base == registers::fifo_cycles) {
        if (!scheduler_.done(now)) return Response::refused;
        const Outcome& oldest = scheduler_.oldest();
        value =
            target.kind == Target::Kind::result
                ? oldest.results[target.index]
                : to_integer(Uint128{target.base == registers::cycles ? oldest.cycles : oldest.fifo_cycles});
    } else {
        switch (target.base) {
            case registers::version: value = to_integer(Uint128{registers::map_version}); break;
            case registers::cores: value = scheduler_.cores(); break;
            case registers::status: value = to_integer(Uint128{status(now)}); break;
            case registers::interrupts: value = to_integer(Uint128{interrupts_}); break;
            default: return Response::bad_direction;
        }
    }
    Bytes bytes(target.size);
    mpz_export(bytes.data(), nullptr, -1, 1, 0, 0,
               bit_field(value, 0, static_cast<int>(8 * target.size)).get_mpz_t());
    std::copy_n(bytes.data() + (access.address - target.base), access.length, access.data);
    return Response::ok;
}

HostRegisters::Response HostRegisters::write_control(std::uint64_t address, std::uint64_t value, Cycles now,
                                                     Cycles end) {
    scheduler_.advance(now);
    switch (address) {
        case registers::command: return start(value, now, end);
        case registers::acknowledge:
            if (value != 1 || !scheduler_.done(now)) return Response::refused;
            scheduler_.acknowledge();
            return Response::ok;
        case registers::interrupts:
            if (value > (registers::interrupt_done | registers::interrupt_ready)) return Response::refused;
            interrupts_ = value;
            return Response::ok;
        case registers::reset:
            if (value != 1) return Response::refused;
            reset();
            return Response::ok;
        default: return Response::bad_direction;
    }
}

HostRegisters::Response HostRegisters::start(std::uint64_t command, Cycles now, Cycles end) {
    const HostInterface& interface = scheduler_.interface();
    if (command == 0 || (command & ~std::uint64_t{interface.commands}) != 0 || scheduler_.busy(now)) {
        return Response::refused;
    }
    Job job{static_cast<unsigned>(command), {}};
    for (std::size_t i = 0; i < operands_.size(); ++i) {
        job.operands.push_back(from_bytes(operands_[i].data(), operands_[i].size()));
        const Integer& value = job.operands.back();
        if (bit_length(value) > interface.operands[i].bits || (value & interface.operands[i].padding) != 0)
            return Response::refused;
    }
    scheduler_.issue(std::move(job), now, end);
    return Response::ok;
}

std::uint64_t HostRegisters::status(Cycles now) const {
    const bool done = scheduler_.done(now);
    return (scheduler_.busy(now) ? registers::status_busy : 0) | (done ? registers::status_done : 0) |
           (scheduler_.rejected_point(now) ? registers::status_invalid_point : 0) |
           (done && scheduler_.oldest().invalid_point ? registers::status_result_invalid : 0) |
           (done && scheduler_.oldest().infinity ? registers::status_result_infinity : 0);
}

bool HostRegisters::interrupt(Cycles now) const {
    return ((interrupts_ & registers::interrupt_done) != 0 && scheduler_.done(now)) ||
           ((interrupts_ & registers::interrupt_ready) != 0 && !scheduler_.busy(now));
}

void HostRegisters::reset() {
    scheduler_.reset();
    interrupts_ = 0;
    for (auto& operand : operands_) std::fill(operand.begin(), operand.end(), 0);
}

}  // namespace eccsim::blocks
