#include "blocks/pin_accelerator.hpp"

#include <array>

namespace eccsim::blocks {
namespace {

constexpr std::size_t bus_bytes = 8;

}  // namespace

PinAccelerator::PinAccelerator(const sc_core::sc_module_name& name, const Hardware& hardware, int cores)
    : sc_module(name), scheduler_("scheduler", hardware, cores), registers_(scheduler_, bus_bytes) {
    SC_METHOD(on_edge);
    sensitive << clk.pos();
    dont_initialize();
}

void PinAccelerator::on_edge() {
    if (reset.read()) registers_.reset();
    error.write(!reset.read() && select.read() && !access());
    scheduler_.show(++cycle_);
    busy.write(scheduler_.busy(cycle_));
    done.write(scheduler_.done(cycle_));
}

bool PinAccelerator::access() {
    std::array<unsigned char, bus_bytes> bytes{};
    for (std::size_t i = 0; i < bus_bytes; ++i)
        bytes[i] = static_cast<unsigned char>(write_data.read() >> (8 * i));
    const auto response =
        registers_.access({write.read(), address.read(), bytes.data(), bus_bytes}, cycle_, cycle_ + 1);
    if (response != HostRegisters::Response::ok) return false;
    if (write.read()) return true;
    std::uint64_t word = 0;
    for (std::size_t i = 0; i < bus_bytes; ++i) word |= std::uint64_t{bytes[i]} << (8 * i);
    read_data.write(word);
    return true;
}

}  // namespace eccsim::blocks
