#pragma once

#include <verilated.h>
#include <verilated_syms.h>

#include <stdexcept>
#include <string>

#include "sim/numbers.hpp"

/// A signal inside the Verilated core.
class RtlSignal {
public:
    /// The first of that name, from the top down. The RTL's names are those of the model's probes.
    explicit RtlSignal(const std::string& name) {
        for (const char* module : {"", ".core", ".core.multiplier", ".core.adder", ".scalar_unit"}) {
            const std::string path = std::string("rtl.fourq_top") + module;
            const VerilatedScope* scope = Verilated::threadContextp()->scopeFind(path.c_str());
            variable_ = scope != nullptr ? scope->varFind(name.c_str()) : nullptr;
            if (variable_ != nullptr) return;
        }
        throw std::invalid_argument("the RTL has no signal '" + name + "'");
    }

    eccsim::Integer read() const {
        eccsim::Integer value;
        const std::size_t bytes = variable_->entSize();
        const std::size_t word = variable_->vltype() == VLVT_WDATA ? sizeof(EData) : bytes;
        mpz_import(value.get_mpz_t(), bytes / word, -1, word, 0, 0, variable_->datap());
        return value;
    }

    void flip_lowest_bit() const {
        void* data = variable_->datap();
        switch (variable_->vltype()) {
            case VLVT_UINT8: *static_cast<CData*>(data) ^= 1; break;
            case VLVT_UINT16: *static_cast<SData*>(data) ^= 1; break;
            case VLVT_UINT64: *static_cast<QData*>(data) ^= 1; break;
            default: *static_cast<EData*>(data) ^= 1;
        }
    }

private:
    const VerilatedVar* variable_ = nullptr;
};
