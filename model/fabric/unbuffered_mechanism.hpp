#pragma once

#include <weft/fabric/mechanism.hpp>
#include <weft/fabric/router.hpp>
#include <weft/fabric/unbuffered_interface.hpp>
#include <weft/router/unbuffered_router.hpp>

namespace weft {

/// What circuits, deflection and dropping share: no virtual channels, and routers of two stages.
class UnbufferedMechanism : public Mechanism {
public:
    [[nodiscard]] unsigned lanes_per_port(unsigned /*vcs*/) const override { return 1; }

    [[nodiscard]] Cycle latency(const LoneTrip& trip) const override {
        return Cycle{trip.hops + 1} * UnbufferedRouter::stages + trip.links + trip.flits;
    }

protected:
    ArrivedFlits arrived_;
};

}  // namespace weft
