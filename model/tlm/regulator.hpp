#pragma once

#include <cstdint>
#include <string>

#include <weft/config/network_spec.hpp>
#include <weft/core/types.hpp>
#include <weft/tlm/options.hpp>

namespace weft {

/// When a request may enter the network, and how urgent it and its response are.
struct Clearance {
    Cycle cycle;
    std::int64_t precedence;  ///< See Packet::precedence().
};

/// Applies one initiator's quality of service, apart from its weight. Each kind shifts the age of its
/// transactions.
class Regulator {
public:
    /// Throws InputError, which names `user`, for what the network cannot honour.
    Regulator(const Qos& qos, const NetworkSpec& network, const std::string& user);

    Clearance admit(Cycle ready, unsigned bytes) {
        return acts_ ? regulate(ready, bytes) : Clearance{ready, static_cast<std::int64_t>(ready + 1)};
    }

private:
    Clearance regulate(Cycle ready, unsigned bytes);

    // In cycles, or cycles per byte.
    bool acts_;
    double head_start_ = 0;
    double limit_spacing_ = 0;
    double allowance_ = 0;
    double guarantee_spacing_ = 0;

    double limit_due_ = 0;      ///< When the bytes so far would have passed at the limit.
    double guarantee_due_ = 0;  ///< The same at the guaranteed rate.
};

}  // namespace weft
