#pragma once

#include <algorithm>
#include <cmath>

#include <weft/config/network_spec.hpp>
#include <weft/core/random.hpp>

namespace weft {

/// The chance that a link flips at least one of a flit's bits.
inline double flit_error_rate(const NetworkSpec& spec) {
    return -std::expm1(8.0 * spec.flit_bytes * std::log1p(-spec.links.bit_error_rate));
}

/// The noise on one link.
class BitErrors {
public:
    BitErrors(const NetworkSpec& spec, std::uint32_t link)
        : random_{spec.seed, Random::Purpose::errors, link},
          gaps_{std::max(flit_error_rate(spec), rarest)},
          intact_{spec.links.bit_error_rate > 0 ? gaps_(random_) : never} {}

    [[nodiscard]] bool will_strike() const { return intact_ == 0; }

    /// Whether the next flit is damaged.
    bool strikes() {
        if (intact_-- != 0) return false;
        intact_ = gaps_(random_);
        return true;
    }

private:
    static constexpr double rarest = 1e-17;  // longer gaps would not fit in 64 bits

    Random random_;
    Geometric gaps_;
    std::uint64_t intact_;  ///< Flits until the next error.
};

}  // namespace weft
