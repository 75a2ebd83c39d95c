#include <weft/routing/escape.hpp>

#include <optional>

#include <weft/core/error.hpp>
#include <weft/core/text.hpp>
#include <weft/routing/band.hpp>
#include <weft/routing/minimal.hpp>
#include <weft/routing/routings.hpp>

namespace weft {
namespace {

/// Routing is pure, so a route that starts between routers has no random choices.
struct LoadedDice final : Dice {
    std::uint32_t roll(std::uint32_t /*sides*/) override { return 0; }
};

/// Whether a packet may go back to the adaptive channels after a hop on the escape channels.
enum class Return { allowed, barred };

/// Duato's scheme. `escape` has the lowest virtual channels, as few as it needs, and `free` the others.
/// From its low end, the state holds a flag for a packet that must stay on the escape channels, the state of
/// `free`, and that of `escape`.
class EscapeRouting final : public Routing {
public:
    EscapeRouting(const Topology& topology, unsigned vcs, std::unique_ptr<Routing> free,
                  std::unique_ptr<Routing> escape, Return rule)
        : Routing{{.classes = escape->traits().classes + 1,
                   .reads = std::max(free->traits().reads, escape->traits().reads),
                   .choice = Choice::escaping,
                   .state_bits = 1 + free->traits().state_bits + escape->traits().state_bits}},
          topology_{topology},
          free_{std::move(free)},
          escape_{std::move(escape)},
          node_at_(topology.routers.size()),
          all_{all_vcs(vcs)},
          adaptive_{all_ & ~all_vcs(escape_->traits().classes)},
          escape_shift_{1 + free_->traits().state_bits},
          rule_{rule} {
        for (NodeId node = 0; node < topology.nodes(); ++node)
            node_at_[topology.terminals[node].injection.router] = node;
        has_bare_routers_ = std::ranges::count(node_at_, std::optional<NodeId>{}) != 0;
    }

    /// An escape route starts as if from a node of the router; where there is none, from the source.
    [[nodiscard]] RouteState start(NodeId source, NodeId destination, Dice& /*dice*/) const override {
        return has_bare_routers_ ? escape_start(source, destination) << escape_shift_ : 0;
    }

    void route(const Position& at, Hops& hops) const override {
        Position escaping = with_state(at, at.state >> escape_shift_);
        if ((at.state & 1U) != 0) return add_escapes(escaping, hops);
        const Port& exit = topology_.terminals[at.destination].ejection;
        if (at.router == exit.router)
            return hops.push_back({.vcs = all_, .port = exit.index, .escape = true});

        for (Hop& hop : append(*free_, with_state(at, state_field(at.state, 1, escape_shift_ - 1)), hops)) {
            hop.vcs = adaptive_;
            hop.state = escaping.state << escape_shift_ | hop.state << 1U;
        }
        escaping.vc = 0;
        if (const auto node = node_at_[at.router]) {
            escaping.state = escape_start(*node, at.destination);
            escaping.input = static_cast<std::uint16_t>(topology_.terminals[*node].injection.index);
        }
        add_escapes(escaping, hops);
    }

private:
    [[nodiscard]] RouteState escape_start(NodeId source, NodeId destination) const {
        LoadedDice dice;
        return escape_->start(source, destination, dice);
    }

    void add_escapes(const Position& at, Hops& hops) const {
        for (Hop& hop : append(*escape_, at, hops)) {
            if (is_ejection(topology_, at.destination, at.router, hop.port)) hop.vcs = all_;
            hop.state = rule_ == Return::allowed ? 0 : hop.state << escape_shift_ | 1U;
            hop.rank = 2;  // after misroutes
            hop.escape = true;
        }
    }

    const Topology& topology_;
    std::unique_ptr<Routing> free_;
    std::unique_ptr<Routing> escape_;
    std::vector<std::optional<NodeId>> node_at_;
    bool has_bare_routers_ = false;
    VcSet all_;
    VcSet adaptive_;
    unsigned escape_shift_;
    Return rule_;
};

std::unique_ptr<Routing> leanest_usual_routing(const Topology& topology, const NetworkSpec& spec) {
    auto routing = make_usual_routing(topology, spec, 1);
    const unsigned classes = routing->traits().classes;
    return classes == 1 ? std::move(routing) : make_usual_routing(topology, spec, classes);
}

}  // namespace

std::unique_ptr<Routing> make_adaptive(const Topology& topology, const NetworkSpec& spec) {
    // Shortest paths never take a packet back in dimension order, so on a grid it may return. A ring's half
    // must then follow from where the packet is, as it may cross the dateline on an adaptive channel.
    const bool returns = is_plain_grid(topology) && spec.ring_channels != RingChannels::balanced;
    NetworkSpec escape = spec;
    if (returns && spec.ring_channels == RingChannels::dateline &&
        std::ranges::max(topology.grid.sizes) > 3) {
        escape.ring_channels = RingChannels::by_coordinate;
    }
    return std::make_unique<EscapeRouting>(topology, spec.vcs, make_minimal(topology, spec),
                                           leanest_usual_routing(topology, escape),
                                           returns ? Return::allowed : Return::barred);
}

std::unique_ptr<Routing> make_nonminimal(const Topology& topology, const NetworkSpec& spec) {
    constexpr unsigned most_misroutes = 15;
    const auto misroutes = at_place("routing " + spec.routing, [&] {
        return static_cast<unsigned>(parse_integer(routing_argument(spec).value_or("2"), 0, most_misroutes));
    });
    return std::make_unique<EscapeRouting>(topology, spec.vcs, make_misrouting(topology, spec, misroutes),
                                           leanest_usual_routing(topology, spec), Return::barred);
}

}  // namespace weft
