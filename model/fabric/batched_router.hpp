#pragma once

#include <weft/core/worklist.hpp>
#include <weft/fabric/router.hpp>
#include <weft/router/vc_router.hpp>

namespace weft {

/// A router whose pipeline is a VcRouter, or differs from one only in serve_heads_of().
///
/// Routers do not affect each other within a cycle, so each stage runs for all that need it before the next
/// begins. That turns branches which no processor can predict into a few long loops.
template <class Pipeline>
class BatchedRouter final : public PipelinedRouter<Pipeline> {
public:
    template <class... Extras>
    BatchedRouter(const sc_core::sc_module_name& name, const RouterSite& site, Extras&&... extras)
        : PipelinedRouter<Pipeline>{name, site, std::forward<Extras>(extras)...} {
        const ProcessId process = site.clock.attach("tick", *this);
        own_bit_ = bit(process);
        this->connect(site, process);
    }

    static Mask tick_each(void* const* routers, Mask awake, Cycle now) {
        const auto router_at = [=](unsigned index) { return static_cast<BatchedRouter*>(routers[index]); };
        typename Heads::Room heads_room;
        typename Movers::Room movers_room;
        typename Crowded::Room crowded_room;
        Heads heads{heads_room};
        Movers movers{movers_room};
        Crowded crowded{crowded_room};
        Mask emptied = 0;
        for (const unsigned index : BitsOf{awake}) {
            BatchedRouter* const router = router_at(index);
            // The switch sees the lanes as they were before this cycle's virtual-channel allocation.
            if (const auto ready = router->pipeline().ready_on_masks(now)) [[likely]] {
                heads.add_if(ready->heads != 0, {&router->pipeline(), ready->heads});
                crowded.add_if(router->allocator().crowded(ready->movers) != 0, &movers.next());
                movers.add_if(ready->movers != 0, {router, ready->movers});
            } else {
                emptied |= all_if(!router->step_alone(now)) & router->own_bit_;
            }
        }
        Scheduler& scheduler = router_at(lowest(awake))->ports().scheduler();
        if (!heads.empty()) scheduler.keep_clock_until(Pipeline::serve_heads_of(heads, now));
        let_inputs_choose(crowded);
        emptied |= cross_switches(movers, scheduler.ahead(), now);
        if (router_at(0)->pipeline().reports_queues()) {
            for (const unsigned index : BitsOf{awake}) router_at(index)->pipeline().report_queues(now);
        }
        return awake & ~emptied;
    }

    [[nodiscard]] bool is_concurrent() const override { return true; }

private:
    using Heads = Worklist<LanesOf<Pipeline>>;
    using Movers = Worklist<LanesOf<BatchedRouter>>;
    using Crowded = Worklist<LanesOf<BatchedRouter>*>;  ///< Movers among which an input has several lanes.

    static void let_inputs_choose(Crowded crowded) {
        while (!crowded.empty()) {
            LanesOf<BatchedRouter>* const movers = crowded.take();
            const SwitchAllocator& allocator = movers->owner->allocator();
            movers->lanes = allocator.drop_one_rival(movers->lanes);
            crowded.add_if(allocator.crowded(movers->lanes) != 0, movers);
        }
    }

    /// Returns the routers that have sent their last flit.
    static Mask cross_switches(Movers movers, Wheel::Ahead ahead, Cycle now) {
        Mask emptied = 0;
        while (!movers.empty()) {
            auto [router, lanes] = movers.take();
            const unsigned lane = router->allocator().grant_one_output(lanes);
            movers.add_if(lanes != 0, {router, lanes});
            Pipeline& pipeline = router->pipeline();
            if (const WayOut& way = pipeline.way_out(lane); way.far_fifo != nullptr) [[likely]] {
                const Flit flit = pipeline.depart_on_masks(lane);
                ahead.post_flit(*way.far_fifo, flit, way.flit_delay);
                ahead.post_credit(*way.far_credits, way.credit_delay);
            } else {
                router->traverse_by_sockets(lane, now);
            }
            emptied |= all_if(pipeline.inputs().only_word() == 0) & router->own_bit_;
        }
        return emptied;
    }

    void start_of_simulation() override {
        Ports& ports = this->ports();
        if (!ports.find_shortcuts()) return;
        this->pipeline().use_entrances(ports.flit_entrances(), ports.credit_entrances());
    }

    SwitchAllocator& allocator() { return this->pipeline().switch_allocator(); }

    [[gnu::noinline, gnu::flatten]] bool step_alone(Cycle now) {
        return this->pipeline().step(now, this->ports());
    }

    [[gnu::noinline]] void traverse_by_sockets(unsigned lane, Cycle now) {
        this->pipeline().traverse(lane, now, this->ports());
    }

    Mask own_bit_ = 0;  ///< Among the routers that are ticked together.
};

}  // namespace weft
