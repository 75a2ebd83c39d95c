#pragma once

#include <deque>
#include <vector>

#include <weft/core/gauge.hpp>
#include <weft/router/vc_router.hpp>

namespace weft {

/// A router whose switch is faster than its links. It has several switch ports for each input or output, or
/// takes several steps in a cycle. Flits then wait for their link in a queue at its output.
class SpeedupRouter : public VcRouter {
public:
    SpeedupRouter(RouterId id, const RouterShape& shape, RouterContext& context);

    template <class Links>
    bool step(Cycle now, Links& links) {
        Inside<Links> inside{*this, links};
        bool busy = true;
        for (Cycle step = first_step(now), end = first_step(now + 1); busy && step < end; ++step) {
            busy = step_with(
                step, inside, [&](SwitchRequest*& last) { return serve_heads(step, last); },
                [&](std::span<SwitchRequest> requests) {
                    traverse_winners(allocate(requests), step, inside);
                });
        }
        std::erase_if(sending_, [&](unsigned driver) { return !send_first(drivers_[driver], now, links); });
        return busy || !sending_.empty();
    }

    [[nodiscard]] std::vector<Gauge> gauges() const;

private:
    struct Crossed {
        Flit flit;
        Cycle cycle;
        unsigned output;
        unsigned vc;
    };

    struct Driver {
        std::deque<Crossed> queue;
        Cycle free = 0;
    };

    /// The links as the pipeline sees them: it counts steps, and they count cycles.
    template <class Links>
    struct Inside {
        void send_flit(unsigned output, unsigned vc, Flit flit, Cycle step) {
            router.hold({flit, router.cycle_of(step), output, vc});
        }
        void send_credit(unsigned input, unsigned vc, Cycle step) {
            links.send_credit(input, vc, router.cycle_of(step));
        }
        void keep_clock_until(Cycle step) { links.keep_clock_until(router.cycle_of(step)); }

        SpeedupRouter& router;
        Links& links;
    };

    /// Returns whether more flits wait.
    template <class Links>
    static bool send_first(Driver& driver, Cycle now, Links& links) {
        const Crossed& first = driver.queue.front();
        const Cycle leaves = std::max({first.cycle, driver.free, now});
        links.send_flit(first.output, first.vc, first.flit, leaves);
        driver.free = leaves + 1;
        driver.queue.pop_front();
        return !driver.queue.empty();
    }

    static constexpr Cycle thousand = 1000;

    [[nodiscard]] Cycle first_step(Cycle cycle) const { return cycle * steps_per_thousand_ / thousand; }
    [[nodiscard]] Cycle cycle_of(Cycle step) const {
        return ((step + 1) * thousand - 1) / steps_per_thousand_;
    }

    std::span<SwitchRequest> allocate(std::span<SwitchRequest> requests);
    void hold(const Crossed& crossed);

    const RouterShape& shape_;
    unsigned input_copies_;
    unsigned output_copies_;
    Cycle steps_per_thousand_;
    Bids bids_;
    Allocator<SwitchRequest> allocator_;
    std::vector<unsigned> vc_pointers_;  ///< By input of the switch.
    std::vector<Driver> drivers_;
    std::vector<unsigned> sending_;  ///< The drivers that have a flit.
};

}  // namespace weft
