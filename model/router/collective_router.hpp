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
        std::erase_if(busy_outputs_, [&](unsigned output) {
            if (outputs_.credits(output, 0) != 0) links.send_flit(output, 0, depart(output), now);
            return queues_[output].empty();
        });
        Mask left = 0;
        for (unsigned word = 0; word < words_for(inputs_.lanes()); ++word) {
            for (const unsigned index : BitsOf{inputs_.occupied(word)}) {
                const unsigned input = word * mask_bits + index;
                if (!branches_[input].empty()) continue;
                branch(input);
                busy_inputs_.push_back(input);
                links.send_credit(input, 0, now);
            }
            left |= inputs_.occupied(word);
        }
        std::erase_if(busy_inputs_, [this](unsigned input) { return advance(input); });
        return left != 0 || !busy_inputs_.empty() || !busy_outputs_.empty();
    }

    InputBuffers& inputs() { return inputs_; }
    OutputVcs& outputs() { return outputs_; }
    [[nodiscard]] const InputBuffers& inputs() const { return inputs_; }
    [[nodiscard]] const OutputVcs& outputs() const { return outputs_; }
    [[nodiscard]] static std::optional<Need> need(unsigned /*lane*/) { return std::nullopt; }

private:
    using Message = std::unique_ptr<CollectiveMessage>;
    using Kind = CollectiveMessage::Kind;

    struct Branch {
        unsigned output;
        Message message;
    };

    /// Takes the flit at the front of an input, and works out what is to leave by which output.
    void branch(unsigned input);
    void replicate(Message message, unsigned input);
    void reduce(Message message, unsigned input);
    void retrace(Message reply, std::vector<Branch>& branches) const;

    /// Returns whether all of the input's copies have crossed.
    bool advance(unsigned input);

    /// Takes the message out of the branch, unless its queue is full.
    void enqueue(Branch& branch);
    Flit depart(unsigned output);

    RouterId id_;
    unsigned first_reply_output_;
    RouterContext& context_;
    CollectiveContext& shared_;
    InputBuffers inputs_;
    OutputVcs outputs_;
    std::vector<std::vector<Branch>> branches_;  ///< By input: the copies that have yet to cross.
    std::vector<std::deque<Message>> queues_;    ///< By output.
    std::vector<unsigned> busy_inputs_;          ///< The one that has waited longest comes first.
    std::vector<unsigned> busy_outputs_;
    std::map<std::uint64_t, Message> gathering_;  ///< By tree.
};

}  // namespace weft
