#pragma once

#include <functional>
#include <systemc>
#include <tlm>

#include "blocks/register_map.hpp"
#include "sim/job.hpp"

namespace eccsim::blocks {

/// What host software does with the register map, on any TLM-2.0 socket. Call it from a thread: every access
/// waits for its own annotated time. An error response throws std::runtime_error.
class HostDriver {
public:
    using Transport = std::function<void(tlm::tlm_generic_payload&, sc_core::sc_time&)>;

    /// `base` is the accelerator's address on the bus, and `irq` its interrupt line.
    HostDriver(Transport transport, const sc_core::sc_signal_in_if<bool>& irq, HostInterface interface,
               std::uint64_t base = 0);

    std::uint64_t read(std::uint64_t address);
    void write(std::uint64_t address, std::uint64_t value);

    /// Sleeps until one of these `registers::interrupt_*` conditions holds, and returns the status.
    std::uint64_t wait_for(std::uint64_t conditions);

    void write_operands(const std::vector<Integer>& operands);
    /// Reads and acknowledges the oldest result; `status` must show it done.
    Outcome take_result(std::uint64_t status);

    /// One whole multiplication, on an accelerator with nothing else in its queue.
    Outcome multiply(const Job& job);

private:
    void transfer(tlm::tlm_command command, std::uint64_t address, unsigned char* data, std::size_t length);
    Integer read_number(std::uint64_t address, std::size_t bytes);
    void write_number(std::uint64_t address, const Integer& value, std::size_t bytes);

    Transport transport_;
    const sc_core::sc_signal_in_if<bool>& irq_;
    HostInterface interface_;
    std::uint64_t base_;
};

}  // namespace eccsim::blocks
