#pragma once

#include <deque>
#include <map>
#include <optional>

#include <weft/router/collective_message.hpp>
#include <weft/router/input_buffers.hpp>
#include <weft/router/need.hpp>
#include <weft/router/output_vcs.hpp>
#include <weft/router/router_context.hpp>
#include <weft/topology/topology.hpp>

namespace weft {

/// A router of two stages, with queues at its outputs, that copies and combines messages of one flit.
///
/// Each copy leaves as soon as its own queue has room, and holds nothing while another waits. Copies thus
/// wait only as single packets on their routes would, and cannot deadlock where those cannot.
class CollectiveRouter {
public:
    /// `forward` is the router's shape for requests. The ports for replies follow those, in the same order.
    CollectiveRouter(RouterId id, const RouterShape& shape, RouterContext& context,
                     const RouterShape& forward, CollectiveContext& shared);

    template <class Links>
    bool step(Cycle now, Links& links) {
        for (unsigned output = 0; held_ != 0 && output < queues_.size(); ++output) {
            if (!queues_[output].empty() && outputs_.credits(output, 0) != 0)
                links.send_flit(output, 0, depart(output), now);
        }
        bool has_flits = false;
        auto input = static_cast<unsigned>(now % branches_.size());
        for (std::size_t left = branches_.size(); left != 0; --left) {
            if (branches_[input].empty() && inputs_.fill(input) != 0) {
                branch(input);
                links.send_credit(input, 0, now);
            }
            if (!branches_[input].empty()) advance(input);
            has_flits |= inputs_.fill(input) != 0 || !branches_[input].empty();
            input = input + 1 == branches_.size() ? 0 : input + 1;
        }
        return has_flits || held_ != 0;
    }

    InputBuffers& inputs() { return inputs_; }
    OutputVcs& outputs() { return outputs_; }
    [[nodiscard]] const InputBuffers& inputs() const { return inputs_; }
    [[nodiscard]] const OutputVcs& outputs() const { return outputs_; }
    [[nodiscard]] static std::optional<Need> need(unsigned /*lane*/) { return std::nullopt; }

private:
    using Message = CollectiveMessage;

    struct Branch {
        unsigned output;
        Message message;
    };

    /// Takes the flit at the front of an input, and works out what is to leave by which output.
    void branch(unsigned input);
    void replicate(Message message, unsigned input);
    void reduce(Message message, unsigned input);
    void retrace(Message reply, std::vector<Branch>& branches) const;

    void advance(unsigned input);
    bool enqueue(Branch& branch);
    Flit depart(unsigned output);

    RouterId id_;
    unsigned first_reply_output_;
    RouterContext& context_;
    CollectiveContext& shared_;
    InputBuffers inputs_;
    OutputVcs outputs_;
    std::vector<std::vector<Branch>> branches_;   ///< By input: the copies that have yet to cross.
    std::vector<std::deque<Message>> queues_;     ///< By output.
    std::size_t held_ = 0;                        ///< In all queues.
    std::map<std::uint64_t, Message> gathering_;  ///< By tree.
};

}  // namespace weft
