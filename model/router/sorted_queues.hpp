#pragma once

#include <memory>
#include <optional>
#include <vector>

#include <weft/core/gauge.hpp>
#include <weft/router/input_buffers.hpp>
#include <weft/router/need.hpp>
#include <weft/router/output_vcs.hpp>
#include <weft/router/router_context.hpp>
#include <weft/router/selector.hpp>
#include <weft/topology/topology.hpp>

namespace weft {

/// What the routers without head-of-line blocking share: a queue for each pair of lane and output. A packet
/// is routed as it joins one, and takes its next virtual channel as its head leaves.
class SortedQueues {
public:
    SortedQueues(RouterId id, const RouterShape& shape, RouterContext& context);

    InputBuffers& inputs() { return inputs_; }
    OutputVcs& outputs() { return outputs_; }
    [[nodiscard]] const InputBuffers& inputs() const { return inputs_; }
    [[nodiscard]] const OutputVcs& outputs() const { return outputs_; }
    [[nodiscard]] static std::optional<Need> need(unsigned /*lane*/) { return std::nullopt; }
    [[nodiscard]] std::vector<Gauge> gauges() const;

protected:
    static constexpr std::uint16_t none = 0xffff;

    struct Queue {
        std::uint32_t front = 0;
        std::uint32_t back = 0;
        std::uint32_t fill = 0;
        std::uint16_t input = 0;
        std::uint16_t vc = 0;
        std::uint16_t output = 0;
        std::uint16_t driver = 0;
        std::uint16_t output_vc = none;  ///< Of the packet at the front.
    };

    /// The queue that the first flit of a lane wants to join. Routes it if it is a head.
    Queue& queue_for(unsigned lane, Cycle now);

    /// Moves that flit. Returns the cycle until which this keeps the router busy.
    Cycle join(unsigned lane, Queue& queue, Cycle now);

    /// Whether the first flit is through its stages and has a virtual channel with a credit.
    bool can_leave(const Queue& queue, Cycle now) {
        const Entry& first = entries_[queue.front];
        if (first.ready > now) return false;
        if (queue.output_vc != none) return outputs_.credits(queue.output, queue.output_vc) != 0;
        return outputs_.first_with_credit(queue.output, outputs_.available(queue.output) & first.vcs, 0)
            .has_value();
    }

    template <class Links>
    void leave(Queue& queue, Cycle now, Links& links) {
        const auto [flit, vc] = pop(queue);
        links.send_flit(queue.output, vc, flit, now + crossing_);
    }

    template <class Visit>
    void for_each_occupied_lane(Visit visit) {
        for (unsigned word = 0; word < words_; ++word) {
            for (const unsigned index : BitsOf{inputs_.occupied(word)}) visit(word * mask_bits + index);
        }
    }

    /// Ends a step, and returns whether any flit is left.
    bool tidy();

    [[nodiscard]] const std::vector<Queue*>& waiting() const { return waiting_; }
    [[nodiscard]] unsigned fill_for(unsigned output) const { return exits_[output].fill; }
    [[nodiscard]] Cycle joined(const Queue& queue) const { return entries_[queue.front].joined; }
    [[nodiscard]] std::int64_t precedence(const Queue& queue) const {
        return context_.packets[entries_[queue.front].flit.packet].precedence();
    }
    [[nodiscard]] RouterContext& context() const { return context_; }

private:
    struct Entry {
        Flit flit;
        Mask vcs;  ///< Those that its packet may take.
        Cycle joined;
        Cycle ready;
        std::uint32_t next;
    };

    /// Where the packet that is arriving in a lane goes.
    struct Route {
        Queue* queue = nullptr;
        Mask vcs = 0;
        bool at_head = false;
    };

    struct Exit {
        unsigned fill = 0;
        unsigned next_vc = 0;
    };

    std::pair<Flit, unsigned> pop(Queue& queue);

    RouterContext& context_;
    RouterId id_;
    unsigned words_;
    unsigned head_stages_;
    unsigned crossing_;
    InputBuffers inputs_;
    OutputVcs outputs_;
    Selector selector_;
    std::vector<Route> routes_;  ///< By lane.
    std::vector<Exit> exits_;    ///< By output.
    std::vector<Queue> queues_;  ///< By lane and output.
    std::vector<Queue*> waiting_;
    std::vector<Entry> entries_;
    std::vector<std::uint32_t> vacant_;
};

}  // namespace weft
