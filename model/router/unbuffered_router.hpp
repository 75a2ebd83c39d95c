#pragma once

#include <optional>

#include <weft/core/random.hpp>
#include <weft/router/flights.hpp>
#include <weft/router/input_buffers.hpp>
#include <weft/router/need.hpp>
#include <weft/router/output_vcs.hpp>
#include <weft/router/route_memo.hpp>
#include <weft/router/router_context.hpp>
#include <weft/topology/topology.hpp>

namespace weft {

/// What the routers share in which no flit waits for a buffer downstream.
class UnbufferedRouter {
public:
    /// The cycles that a flit or probe spends in a router that has to choose its output.
    static constexpr unsigned stages = 2;

    InputBuffers& inputs() { return inputs_; }
    OutputVcs& outputs() { return outputs_; }
    [[nodiscard]] const InputBuffers& inputs() const { return inputs_; }
    [[nodiscard]] const OutputVcs& outputs() const { return outputs_; }
    [[nodiscard]] static std::optional<Need> need(unsigned /*lane*/) { return std::nullopt; }

protected:
    UnbufferedRouter(RouterId id, const RouterShape& shape, RouterContext& context, unsigned depth);

    /// Counts a flit of data that leaves.
    void count(Flit flit, unsigned output) {
        context_.packets[flit.packet].routers += flit.is_tail() ? 1 : 0;
        outputs_.count(output);
    }

    /// Takes a step along the network's oblivious route, and returns its output.
    unsigned route(Flit flit, unsigned input, Flight& flight);

    /// Empties buffers that hold a flit to a lane at most, and calls `visit(lane, flit)` for each.
    template <class Visit>
    static void take_each(InputBuffers& buffers, Visit visit) {
        for (unsigned first = 0; first < buffers.lanes(); first += mask_bits) {
            for (const unsigned index : BitsOf{buffers.occupied(first / mask_bits)})
                visit(first + index, buffers.pop(first + index));
        }
    }

    RouterId id_;
    const RouterShape& shape_;
    RouterContext& context_;
    InputBuffers inputs_;
    OutputVcs outputs_;
    Random random_;
    OlderFlit older_;

private:
    RouteMemo memo_;
};

}  // namespace weft
