#pragma once

#include <functional>

#include <weft/router/bufferless_router.hpp>

namespace weft {

/// Gives each output to the oldest flit that wants it, and drops the others. A flit reserves a wire back to
/// its source as it goes, so a negative acknowledgement meets no contest.
class DropRouter final : public BufferlessRouter {
public:
    /// Tells a flit's source, in a later cycle, that it was dropped.
    using Nack = std::function<void(Flit flit, Cycle arrives)>;

    /// `return_delays` holds, by input, the cycles that a signal takes to get back across its link.
    DropRouter(RouterId id, const RouterShape& shape, RouterContext& context, Flights& flights,
               std::vector<unsigned> return_delays, Nack nack)
        : BufferlessRouter{id, shape, context, 1},
          flights_{flights},
          return_delays_{std::move(return_delays)},
          nack_{std::move(nack)},
          taken_in_(shape.outputs, never) {}

private:
    bool decide(Cycle now) override;

    Flights& flights_;
    std::vector<unsigned> return_delays_;
    Nack nack_;
    std::vector<Cycle> taken_in_;  ///< By driver.
    std::vector<Move> arrivals_;
};

}  // namespace weft
