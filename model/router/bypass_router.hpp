#pragma once

#include <vector>

#include <weft/router/vc_router.hpp>

namespace weft {

/// Lets a flit cross in the cycle of its arrival if its lane is empty, no buffered flit wants its input or
/// output, and it has a virtual channel and a credit at once. Any other flit takes the pipeline.
class BypassRouter : public VcRouter {
public:
    BypassRouter(RouterId id, const RouterShape& shape, RouterContext& context);

    template <class Links>
    bool step(Cycle now, Links& links) {
        for (const unsigned lane : bypassing(now)) {
            Crossing<Links> at_once{*this, links, now};
            traverse(lane, now, at_once);
        }
        Crossing<Links> pipelined{*this, links, never};
        const bool busy = VcRouter::step(now, pipelined);
        for (unsigned word = 0; word < words_; ++word) buffered_[word] = inputs_.occupied(word);
        return busy;
    }

private:
    /// Passes flits on to the links, by `latest`, and notes when their outputs are free again.
    template <class Links>
    struct Crossing {
        void send_flit(unsigned output, unsigned vc, Flit flit, Cycle cycle) {
            cycle = std::min(cycle, latest);
            router.output_free_[router.shape_.driver(output)] = cycle + 1;
            links.send_flit(output, vc, flit, cycle);
        }
        void send_credit(unsigned input, unsigned vc, Cycle cycle) { links.send_credit(input, vc, cycle); }
        void keep_clock_until(Cycle cycle) { links.keep_clock_until(cycle); }

        BypassRouter& router;
        Links& links;
        Cycle latest;
    };

    /// The lanes whose new flit may cross now. Each has been given all it needs.
    const std::vector<unsigned>& bypassing(Cycle now);
    void yield_to_buffered(Cycle now);
    bool clear_way(unsigned lane, Cycle now);
    void claim_output(unsigned lane, Cycle now);

    const RouterShape& shape_;
    std::vector<Mask> buffered_;  ///< The lanes that held a flit before this cycle.
    std::vector<Cycle> input_free_;
    std::vector<Cycle> output_free_;  ///< By driver.
    std::vector<unsigned> bypassing_;
};

}  // namespace weft
