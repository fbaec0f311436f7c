`ifndef GF2M_DEFAULTS_VH
`define GF2M_DEFAULTS_VH
`include "program.vh"

// The field that the ROM was compiled for. A degree that is not NIST's has no default polynomial.
`define GF2M_DEGREE `ECCSIM_BANK_REGISTERS_BITS
`define GF2M_POLYNOMIAL(m) ( \
    m == 163 ? 572'hc9 : \
    m == 233 ? 572'd1 << 74 | 572'd1 : \
    m == 283 ? 572'h10a1 : \
    m == 409 ? 572'd1 << 87 | 572'd1 : \
    m == 571 ? 572'h425 : 572'd0)
`endif
