#pragma once

#include <tlm>

#include "testbenches/coherence/atomic.hpp"

namespace weft::coherence {

/// Asks a memory's home to carry out an atomic operation. It rides on a write of the operand, or for a
/// reserved load on a read.
struct AtomicExtension final : tlm::tlm_extension<AtomicExtension> {
    [[nodiscard]] tlm_extension_base* clone() const override { return new AtomicExtension{*this}; }
    void copy_from(const tlm_extension_base& other) override {
        *this = static_cast<const AtomicExtension&>(other);
    }

    Atomic operation = Atomic::swap;
    std::uint64_t ticket = 0;  ///< A reserved load gets it, and a conditional store shows it.
    std::uint32_t result = 0;
};

}  // namespace weft::coherence
