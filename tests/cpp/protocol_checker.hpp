#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <tlm>
#include <vector>

namespace fixture {

/// Sits between an initiator and a target, and notes what breaks TLM-2.0's base protocol.
class ProtocolChecker : public sc_core::sc_module,
                        public tlm::tlm_fw_transport_if<>,
                        public tlm::tlm_bw_transport_if<> {
public:
    using Payload = tlm::tlm_generic_payload;

    tlm::tlm_target_socket<64> from_initiator{"from_initiator"};
    tlm::tlm_initiator_socket<64> to_target{"to_target"};
    std::vector<std::string> violations;

    explicit ProtocolChecker(const sc_core::sc_module_name& name) : sc_module(name) {
        from_initiator.bind(*this);
        to_target.bind(*this);
    }

    bool idle() const { return open_.empty(); }

    void b_transport(Payload& payload, sc_core::sc_time& delay) override {
        const Attributes before = attributes(payload);
        const auto asked = sc_core::sc_time_stamp() + delay;
        to_target->b_transport(payload, delay);
        require(sc_core::sc_time_stamp() + delay >= asked, "b_transport went back in time");
        check_response(payload, before);
    }

    tlm::tlm_sync_enum nb_transport_fw(Payload& payload, tlm::tlm_phase& phase,
                                       sc_core::sc_time& delay) override {
        require(phase == tlm::BEGIN_REQ || phase == tlm::END_RESP, "wrong phase on the forward path");
        see(payload, phase, delay);
        return returned(payload, phase, delay, to_target->nb_transport_fw(payload, phase, delay));
    }

    tlm::tlm_sync_enum nb_transport_bw(Payload& payload, tlm::tlm_phase& phase,
                                       sc_core::sc_time& delay) override {
        require(phase == tlm::END_REQ || phase == tlm::BEGIN_RESP, "wrong phase on the backward path");
        see(payload, phase, delay);
        return returned(payload, phase, delay, from_initiator->nb_transport_bw(payload, phase, delay));
    }

    unsigned transport_dbg(Payload& payload) override {
        const unsigned moved = to_target->transport_dbg(payload);
        require(moved <= payload.get_data_length(), "debug moved too many bytes");
        return moved;
    }
    bool get_direct_mem_ptr(Payload& payload, tlm::tlm_dmi& dmi) override {
        return to_target->get_direct_mem_ptr(payload, dmi);
    }
    void invalidate_direct_mem_ptr(sc_dt::uint64 /*first*/, sc_dt::uint64 /*last*/) override {}

private:
    using Attributes = std::tuple<int, sc_dt::uint64, unsigned, unsigned, std::vector<unsigned char>>;
    struct Open {
        Attributes attributes;
        unsigned phase;
        sc_core::sc_time time;
    };

    static Attributes attributes(const Payload& p) {
        const auto* data = p.get_data_ptr();
        return {p.get_command(), p.get_address(), p.get_data_length(), p.get_streaming_width(),
                p.is_write() ? std::vector<unsigned char>(data, data + p.get_data_length())
                             : std::vector<unsigned char>{}};
    }

    void require(bool holds, const char* rule) {
        if (!holds) violations.emplace_back(rule);
    }

    void check_response(const Payload& payload, const Attributes& before) {
        require(payload.get_response_status() != tlm::TLM_INCOMPLETE_RESPONSE, "no response status");
        require(attributes(payload) == before, "the target changed the request");
    }

    bool any_in(unsigned phase) const {
        return std::any_of(open_.begin(), open_.end(),
                           [&](auto& entry) { return entry.second.phase == phase; });
    }

    void see(Payload& payload, unsigned phase, const sc_core::sc_time& delay) {
        const auto time = sc_core::sc_time_stamp() + delay;
        require(payload.has_mm() && payload.get_ref_count() > 0, "a payload in flight has no owner");
        if (phase == tlm::BEGIN_REQ) {
            require(!any_in(tlm::BEGIN_REQ), "request exclusion");
            require(open_.emplace(&payload, Open{attributes(payload), phase, time}).second, "payload reused");
            return;
        }
        const auto entry = open_.find(&payload);
        if (entry == open_.end()) return require(false, "a phase without a request");
        Open& open = entry->second;
        require(phase > open.phase && (phase != tlm::END_RESP || open.phase == tlm::BEGIN_RESP),
                "phases out of order");
        require(time >= open.time, "a phase went back in time");
        if (phase == tlm::BEGIN_RESP) {
            require(!any_in(tlm::BEGIN_RESP) && time >= response_ended_, "response exclusion");
            check_response(payload, open.attributes);
        }
        open = {open.attributes, phase, time};
        if (phase == tlm::END_RESP) close(payload, time);
    }

    tlm::tlm_sync_enum returned(Payload& payload, const tlm::tlm_phase& phase, const sc_core::sc_time& delay,
                                tlm::tlm_sync_enum sync) {
        if (sync == tlm::TLM_UPDATED) see(payload, phase, delay);
        if (sync == tlm::TLM_COMPLETED && open_.count(&payload) != 0)
            close(payload, sc_core::sc_time_stamp() + delay);
        return sync;
    }

    void close(Payload& payload, const sc_core::sc_time& time) {
        if (open_.at(&payload).phase >= tlm::BEGIN_RESP) response_ended_ = time;
        open_.erase(&payload);
    }

    std::map<Payload*, Open> open_;
    sc_core::sc_time response_ended_;
};

}  // namespace fixture
