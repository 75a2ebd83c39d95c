#pragma once

#include <cstdint>

namespace weft {

/// Divides exactly by a fixed number, with multiplications.
class Divider {
public:
    explicit Divider(std::uint64_t divisor) : divisor_{divisor}, inverse_{~std::uint64_t{0} / divisor} {}

    [[nodiscard]] std::uint64_t divisor() const { return divisor_; }

    [[nodiscard]] std::uint64_t quotient(std::uint64_t value) const {
        // The estimate is at most one short.
        const auto estimate = static_cast<std::uint64_t>(static_cast<__uint128_t>(value) * inverse_ >> 64U);
        return estimate + (value - estimate * divisor_ >= divisor_ ? 1 : 0);
    }

private:
    std::uint64_t divisor_;
    std::uint64_t inverse_;
};

}  // namespace weft
