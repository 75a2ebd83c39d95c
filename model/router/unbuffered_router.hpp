#pragma once

#include <optional>
#include <vector>

#include <weft/core/random.hpp>
#include <weft/router/flights.hpp>
#include <weft/router/input_buffers.hpp>
#include <weft/router/need.hpp>
#include <weft/router/output_vcs.hpp>
#include <weft/router/router_context.hpp>
#include <weft/topology/topology.hpp>

namespace weft {

/// What the routers share in which no flit waits for a buffer downstream. A kind supplies the decisions.
class UnbufferedRouter {
public:
    /// The cycles that a flit or probe spends in a router that has to choose its output.
    static constexpr unsigned stages = 2;

    virtual ~UnbufferedRouter() = default;

    template <class Links>
    bool step(Cycle now, Links& links) {
        const bool has_work = decide(now);
        for (const Move& move : moves_) links.send_flit(move.port, move.lane, move.flit, now + move.delay);
        for (const Move& signal : signals_) links.send_credit(signal.port, signal.lane, now);
        if (busy_until_ > now) links.keep_clock_until(busy_until_);
        moves_.clear();
        signals_.clear();
        return has_work;
    }

    InputBuffers& inputs() { return inputs_; }
    OutputVcs& outputs() { return outputs_; }
    [[nodiscard]] const InputBuffers& inputs() const { return inputs_; }
    [[nodiscard]] const OutputVcs& outputs() const { return outputs_; }
    [[nodiscard]] static std::optional<Need> need(unsigned /*lane*/) { return std::nullopt; }

protected:
    struct Move {
        Flit flit;
        unsigned port;
        unsigned lane = 0;
        unsigned delay = 0;
    };

    UnbufferedRouter(RouterId id, const RouterShape& shape, RouterContext& context, unsigned depth);

    /// One cycle. Returns whether the router has work even if no flit arrives.
    virtual bool decide(Cycle now) = 0;

    /// Sends a flit of data, which spends `cycles` in this router.
    void forward(Flit flit, unsigned output, unsigned cycles) {
        context_.packets[flit.packet].routers += flit.is_tail() ? 1 : 0;
        outputs_.count(output);
        moves_.push_back({flit, output, 0, cycles - 1});
    }

    void send_control(Flit flit, unsigned output, unsigned lane, unsigned cycles) {
        moves_.push_back({flit, output, lane, cycles - 1});
    }

    /// Raises one of the wires that run back from an input.
    void signal(unsigned input, unsigned wire) { signals_.push_back({{}, input, wire}); }

    /// Takes a step along the network's oblivious route, and returns its output.
    unsigned route(Flit flit, unsigned input, Flight& flight);

    template <class Visit>
    void for_each_occupied(Visit visit) {
        for (unsigned word = 0; word < words_for(inputs_.lanes()); ++word) {
            for (const unsigned index : BitsOf{inputs_.occupied(word)}) visit(word * mask_bits + index);
        }
    }

    RouterId id_;
    const RouterShape& shape_;
    RouterContext& context_;
    InputBuffers inputs_;
    OutputVcs outputs_;
    Random random_;
    OlderFlit older_;
    Cycle busy_until_ = 0;  ///< For work that goes on while nothing is on any link.

private:
    std::vector<Move> moves_;
    std::vector<Move> signals_;
};

}  // namespace weft
