#pragma once

#include <deque>
#include <optional>

#include <weft/router/speedup_router.hpp>

namespace weft {

/// The router with the finer choices in allocation: those of RefinementSpec, and a priority for each flit.
class RefinedRouter : public SpeedupRouter {
public:
    RefinedRouter(RouterId id, const RouterShape& shape, RouterContext& context);

    template <class Links>
    bool step(Cycle now, Links& links) {
        if (has_priorities()) note_arrivals(now);
        return take_steps(now, links, *this);
    }

    Cycle allocate_vcs(Cycle step, SwitchRequest*& end);
    std::span<SwitchRequest> allocate_switch(std::span<SwitchRequest> requests, Cycle step);
    void moved(unsigned lane) {
        if (has_priorities()) priorities_[lane].flits.pop_front();
    }

private:
    struct Priorities {
        std::deque<std::int64_t> flits;  ///< The precedence of each in the buffer.
        std::int64_t newest = 0;
    };

    [[nodiscard]] bool has_priorities() const { return !priorities_.empty(); }
    void note_arrivals(Cycle now);
    [[nodiscard]] std::int64_t on_arrival(unsigned lane, Flit flit, Cycle now) const;
    [[nodiscard]] std::int64_t lane_precedence(unsigned lane) const;

    [[nodiscard]] bool may_speculate(unsigned lane, Mask free_vcs) const;
    void match_vcs(Cycle step);

    /// Ranks the requests, and keeps the best of those that an input has for one output.
    std::span<SwitchRequest> rank_lanes(std::span<SwitchRequest> requests);
    std::span<SwitchRequest> match_apart(std::span<SwitchRequest> requests, Cycle step);
    void give_vc(unsigned lane, Cycle step);

    const RefinementSpec& spec_;
    std::vector<Priorities> priorities_;  ///< By lane, if there are any.
    std::vector<VcRequest> requests_;
    std::vector<Mask> wanted_vcs_;    ///< By lane, for a head that gets its channel with the switch.
    std::vector<unsigned> next_vcs_;  ///< By output, likewise.
    std::vector<unsigned> asked_outputs_;
    std::optional<Allocator<SwitchRequest>> speculative_allocator_;
};

}  // namespace weft
