#include "blocks/accelerator.hpp"

#include <algorithm>

namespace eccsim::blocks {

using sc_core::sc_time;
using sc_core::sc_time_stamp;

HostPort::HostPort(const sc_core::sc_module_name& name, const Hardware& hardware,
                   const AcceleratorOptions& options, unsigned bus_bits)
    : sc_module(name),
      options_(options),
      clock_(options.period),
      bus_bytes_(bus_bits / 8),
      scheduler_("scheduler", hardware, options.cores),
      registers_(scheduler_, bus_bytes_) {
    SC_METHOD(keep_time);
    sensitive << wake_;
    dont_initialize();
    SC_METHOD(accept_request);
    sensitive << request_arrives_;
    dont_initialize();
    SC_METHOD(send_response);
    sensitive << response_due_;
    dont_initialize();
}

/// Lets the units run ahead, and shows each of their ends on the interrupt line at its own time.
void HostPort::keep_time() {
    const Cycles now = clock_.cycle_at(sc_time_stamp());
    Cycles next = changed_at_;
    // An initiator that runs ahead may have left the registers in a later cycle; wait for that.
    if (now >= changed_at_) {
        if (now >= horizon_) horizon_ = now + options_.quantum;
        scheduler_.advance(horizon_);
        if (irq.size() != 0) irq->write(registers_.interrupt(now));
        next = scheduler_.next_release(now);
        if (scheduler_.working()) next = std::min(next, std::max(horizon_, now + 1));
    }
    if (next != FifoScheduler::never) wake_.notify(clock_.start_of(next) - sc_time_stamp());
}

tlm::tlm_response_status HostPort::respond(tlm::tlm_generic_payload& payload, Cycles now, Cycles end) {
    if (payload.get_command() == tlm::TLM_IGNORE_COMMAND) {
        return payload.get_address() < registers::end ? tlm::TLM_OK_RESPONSE
                                                      : tlm::TLM_ADDRESS_ERROR_RESPONSE;
    }
    if (payload.get_byte_enable_ptr() != nullptr) return tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE;
    if (payload.get_streaming_width() < payload.get_data_length()) return tlm::TLM_BURST_ERROR_RESPONSE;
    if (payload.get_data_ptr() == nullptr) return tlm::TLM_GENERIC_ERROR_RESPONSE;
    switch (registers_.access(
        {payload.is_write(), payload.get_address(), payload.get_data_ptr(), payload.get_data_length()}, now,
        end)) {
        case HostRegisters::Response::ok: return tlm::TLM_OK_RESPONSE;
        case HostRegisters::Response::bad_address: return tlm::TLM_ADDRESS_ERROR_RESPONSE;
        case HostRegisters::Response::bad_length: return tlm::TLM_BURST_ERROR_RESPONSE;
        case HostRegisters::Response::bad_direction: return tlm::TLM_COMMAND_ERROR_RESPONSE;
        default: return tlm::TLM_GENERIC_ERROR_RESPONSE;
    }
}

sc_time HostPort::execute(tlm::tlm_generic_payload& payload, const sc_time& time) {
    const Cycles now = std::max(clock_.cycle_from(time), port_free_at_);
    const Cycles words = std::max<Cycles>(1, payload.get_data_length() / bus_bytes_);
    payload.set_response_status(respond(payload, now, now + words * options_.cycles_per_word));
    port_free_at_ = now + (payload.is_response_ok() ? words : 1) * options_.cycles_per_word;
    const sc_time end = clock_.start_of(port_free_at_);
    if (payload.is_write() && payload.is_response_ok() && payload.get_address() < registers::operands) {
        changed_at_ = port_free_at_;
        wake_.notify(end - sc_time_stamp());
    }
    return end;
}

void HostPort::b_transport(tlm::tlm_generic_payload& payload, sc_time& delay) {
    delay = execute(payload, sc_time_stamp() + delay) - sc_time_stamp();
}

tlm::tlm_sync_enum HostPort::nb_transport_fw(tlm::tlm_generic_payload& payload, tlm::tlm_phase& phase,
                                             sc_time& delay) {
    if (phase == tlm::BEGIN_REQ && request_ == nullptr) {
        if (payload.has_mm()) payload.acquire();
        request_ = &payload;
        request_arrives_.notify(delay);
    } else if (phase == tlm::END_RESP && responding_ && responses_.front().payload == &payload) {
        end_response(delay);
        return tlm::TLM_COMPLETED;
    } else if (phase == tlm::BEGIN_REQ || phase == tlm::END_REQ || phase == tlm::BEGIN_RESP ||
               phase == tlm::END_RESP) {
        SC_REPORT_ERROR("eccsim/host_port",
                        "the initiator sent a phase that the base protocol does not allow here");
    }
    return tlm::TLM_ACCEPTED;
}

void HostPort::accept_request() {
    tlm::tlm_generic_payload& payload = *request_;
    request_ = nullptr;
    responses_.push_back({&payload, execute(payload, sc_time_stamp())});
    response_due_.notify(sc_core::SC_ZERO_TIME);
    tlm::tlm_phase phase = tlm::END_REQ;
    sc_time delay;
    // An initiator may end the transaction here, and then wants no response.
    if (initiator().nb_transport_bw(payload, phase, delay) == tlm::TLM_COMPLETED) {
        responses_.pop_back();
        if (payload.has_mm()) payload.release();
    }
}

void HostPort::send_response() {
    if (responding_ || responses_.empty()) return;
    const sc_time due = std::max(responses_.front().due, response_allowed_);
    if (due > sc_time_stamp()) return response_due_.notify(due - sc_time_stamp());
    responding_ = true;
    tlm::tlm_phase phase = tlm::BEGIN_RESP;
    sc_time delay;
    if (initiator().nb_transport_bw(*responses_.front().payload, phase, delay) != tlm::TLM_ACCEPTED) {
        end_response(delay);
    }
}

void HostPort::end_response(const sc_time& delay) {
    tlm::tlm_generic_payload& payload = *responses_.front().payload;
    responses_.pop_front();
    responding_ = false;
    response_allowed_ = sc_time_stamp() + delay;
    response_due_.notify(delay);
    if (payload.has_mm()) payload.release();
}

unsigned HostPort::transport_dbg(tlm::tlm_generic_payload& payload) {
    if (payload.get_command() == tlm::TLM_IGNORE_COMMAND || payload.get_data_ptr() == nullptr) return 0;
    const Cycles now = std::max(clock_.cycle_at(sc_time_stamp()), port_free_at_);
    return static_cast<unsigned>(registers_.debug(
        {payload.is_write(), payload.get_address(), payload.get_data_ptr(), payload.get_data_length()}, now));
}

bool HostPort::get_direct_mem_ptr(tlm::tlm_generic_payload& /*payload*/, tlm::tlm_dmi& dmi) {
    // Accesses have side effects, so the refusal covers every address.
    dmi.init();
    dmi.allow_read_write();
    return false;
}

}  // namespace eccsim::blocks
