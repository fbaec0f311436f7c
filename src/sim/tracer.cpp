#include "sim/tracer.hpp"

namespace eccsim {

Tracer::Tracer(const sc_core::sc_module_name& name, const std::string& path_stem, const ClockDomain& clock,
               std::vector<ProbeScope> scopes, std::function<void(Cycles)> settle)
    : sc_module(name),
      clock_(clock),
      scopes_(std::move(scopes)),
      settle_(std::move(settle)),
      file_(sc_core::sc_create_vcd_trace_file(path_stem.c_str())) {
    sc_trace(file_, clk_, "clk");
    for (const auto& scope : scopes_) {
        for (const auto& probe : scope.probes.list()) {
            auto channel = std::make_unique<Channel>(Channel{&probe, nullptr, 0, false, nullptr});
            for (const auto& other : scope.probes.list()) {
                if (other.name == probe.valid_when) channel->valid = &other;
            }
            const std::string path = scope.name + "." + probe.name;
            if (probe.bits == 1) {
                sc_trace(file_, channel->level, path);
            } else {
                channel->vector = std::make_unique<sc_dt::sc_bv_base>(probe.bits);
                sc_trace(file_, *channel->vector, path);
            }
            channels_.push_back(std::move(channel));
        }
    }
    SC_METHOD(on_edge);
}

void Tracer::close() {
    if (file_ != nullptr) sc_core::sc_close_vcd_trace_file(file_);
    file_ = nullptr;
}

void Tracer::on_edge() {
    const sc_core::sc_time& now = sc_core::sc_time_stamp();
    const Cycles cycle = clock_.cycle_at(now);
    if (now == clock_.start_of(cycle)) {
        clk_ = false;
        next_trigger(clock_.period() / 2);
    } else if (cycle < last_) {
        settle_(cycle);
        sample();
        clk_ = true;
        next_trigger(clock_.start_of(cycle + 1) - now);
    }
}

void Tracer::sample() {
    for (auto& channel : channels_) {
        if (channel->valid != nullptr && channel->valid->read() == 0) continue;
        Integer value = channel->probe->read();
        if (value == channel->value) continue;
        channel->level = value != 0;
        if (auto& vector = channel->vector) {
            for (int word = 0; word < vector->size(); ++word) {
                const mp_limb_t limb = mpz_getlimbn(value.get_mpz_t(), word / 2);
                vector->set_word(word, static_cast<sc_dt::sc_digit>(limb >> (32 * (word % 2))));
            }
            vector->clean_tail();
        }
        channel->value = std::move(value);
    }
}

}  // namespace eccsim
