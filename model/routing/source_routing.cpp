#include <weft/routing/route_files.hpp>

#include <fmt/format.h>

#include <map>

#include <weft/core/error.hpp>
#include <weft/routing/route_reader.hpp>

namespace weft {
namespace {

/// A line is "SOURCE DESTINATION STEP...". A packet's state is its place in the list of all steps.
class SourceRouting final : public Routing {
public:
    SourceRouting(const Topology& topology, const NetworkSpec& spec)
        : Routing{{.reads = Reads::no_input, .state_bits = 32}},
          topology_{topology},
          steps_{Hop{all_vcs(spec.vcs)}} {
        const RouteReader reader{topology, spec};
        reader.for_each_line([&](const RouteReader::Words& words) { read_route(reader, words); });
        for (NodeId source = 0; source < topology.nodes(); ++source) {
            for (NodeId destination = 0; destination < topology.nodes(); ++destination) {
                const bool is_local = topology.terminals[source].injection.router ==
                                      topology.terminals[destination].ejection.router;
                if (is_local || routes_.contains({source, destination})) continue;
                throw InputError{fmt::format("{}: no route from node {} to node {}; add one", reader.path(),
                                             source, destination)};
            }
        }
    }

    [[nodiscard]] RouteState start(NodeId source, NodeId destination, Dice& dice) const override {
        const auto found = routes_.find({source, destination});
        if (found == routes_.end()) return arrived;
        return found->second[dice.roll(static_cast<std::uint32_t>(found->second.size()))];
    }

    void route(const Position& at, Hops& hops) const override {
        hops.push_back(steps_[at.state]);
        if (at.state == arrived) hops.back().port = topology_.terminals[at.destination].ejection.index;
    }

private:
    static constexpr RouteState arrived = 0;

    void read_route(const RouteReader& reader, const RouteReader::Words& words) {
        if (words.size() < 3)
            throw InputError{"write a source, a destination and the routers on the way, as in 0 5 1 5"};
        const NodeId source = reader.node(words[0]);
        const NodeId destination = reader.node(words[1]);
        routes_[{source, destination}].push_back(steps_.size());
        RouterId router = topology_.terminals[source].injection.router;
        for (std::size_t i = 2; i < words.size(); ++i) {
            steps_.push_back(reader.step(words[i], router));
            steps_.back().state = i + 1 == words.size() ? arrived : steps_.size();
            router = topology_.channels[reader.wiring().channel_from(router, steps_.back().port)].to.router;
        }
        if (const RouterId last = topology_.terminals[destination].ejection.router; router != last) {
            throw InputError{fmt::format("the route ends at router {}, but node {} is on router {}", router,
                                         destination, last)};
        }
    }

    const Topology& topology_;
    Hops steps_;
    std::map<std::pair<NodeId, NodeId>, std::vector<RouteState>> routes_;
};

}  // namespace

std::unique_ptr<Routing> make_source_routing(const Topology& topology, const NetworkSpec& spec) {
    return std::make_unique<SourceRouting>(topology, spec);
}

}  // namespace weft
