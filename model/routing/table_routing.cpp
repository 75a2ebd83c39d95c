#include <weft/routing/route_files.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <set>

#include <weft/core/error.hpp>
#include <weft/routing/route_reader.hpp>

namespace weft {
namespace {

/// A line is "ROUTER [FROM->ROUTER] DESTINATION STEP...". FROM is the router itself for its own nodes.
class RouteTable {
public:
    RouteTable(const Topology& topology, const NetworkSpec& spec)
        : topology_{topology}, pairs_{spec.pairs.begin(), spec.pairs.end()} {
        const RouteReader reader{topology, spec};
        entries_.resize(topology.routers.size() * topology.nodes());
        reader.for_each_line([&](const RouteReader::Words& words) { read_entry(reader, words); });
        for (RouterId router = 0; router < topology.routers.size(); ++router) {
            previous_.emplace_back(topology.routers[router].inputs, router);
        }
        for (const Channel& channel : topology.channels)
            previous_[channel.to.router][channel.to.index] = channel.from.router;
        at_place(reader.path(), [&] { require_all_pairs(reader.wiring()); });
    }

    /// Nothing for a gap.
    [[nodiscard]] const Hops* find(RouterId router, unsigned input, NodeId destination) const {
        const Hops* general = nullptr;
        for (const Entry& entry : entries(router, destination)) {
            if (entry.from == previous_[router][input]) return &entry.hops;
            if (!entry.from) general = &entry.hops;
        }
        return general;
    }

    [[nodiscard]] bool connects(NodeId source, NodeId destination) const {
        return pairs_.empty() || pairs_.contains({source, destination});
    }

    [[nodiscard]] bool has_choices() const { return has_choices_; }

private:
    struct Entry {
        std::optional<RouterId> from;
        Hops hops;
    };
    using Entries = std::vector<Entry>;

    [[nodiscard]] const Entries& entries(RouterId router, NodeId destination) const {
        return lists_[entries_[std::size_t{router} * topology_.nodes() + destination]];
    }

    void read_entry(const RouteReader& reader, const RouteReader::Words& words) {
        const bool has_input = words.size() > 1 && words[1].find("->") != std::string::npos;
        const std::size_t first_step = has_input ? 3 : 2;
        if (words.size() <= first_step)
            throw InputError{"write a router, a destination and the next router, as in 0 6 1"};
        const RouterId router = reader.router(words[0]);
        const NodeId destination = reader.node(words[first_step - 1]);
        Entry entry;
        if (has_input) entry.from = reader.arrival(words[1], router);
        for (std::size_t i = first_step; i < words.size(); ++i) {
            if (reader.is_delivery(words[i], router, destination)) return;
            entry.hops.push_back(reader.step(words[i], router));
        }
        has_choices_ |= entry.hops.size() > 1;
        std::uint32_t& list = entries_[std::size_t{router} * topology_.nodes() + destination];
        if (list == 0) {
            list = static_cast<std::uint32_t>(lists_.size());
            lists_.emplace_back();
        }
        if (std::ranges::count(lists_[list], entry.from, &Entry::from) != 0) {
            throw InputError{fmt::format(
                "router {} already has this entry for destination {}; put all its steps on one line", router,
                destination)};
        }
        lists_[list].push_back(std::move(entry));
    }

    void require_entry(Port input, NodeId destination) const {
        if (input.router == topology_.terminals[destination].ejection.router) return;
        if (find(input.router, input.index, destination) != nullptr) return;
        throw InputError{fmt::format(
            "router {} has no entry for destination {}{}; add one", input.router, destination,
            entries(input.router, destination).empty()
                ? ""
                : fmt::format(" on the input {}->{}", previous_[input.router][input.index], input.router))};
    }

    [[nodiscard]] std::vector<Port> starts(NodeId destination) const {
        std::vector<Port> inputs;
        for (NodeId source = 0; source < topology_.nodes(); ++source) {
            if (connects(source, destination)) inputs.push_back(topology_.terminals[source].injection);
        }
        return inputs;
    }

    /// A route that breaks off says more than one that never starts, so those are looked for first.
    void require_all_pairs(const Wiring& wiring) const {
        for (NodeId destination = 0; destination < topology_.nodes(); ++destination) {
            std::vector<bool> seen(topology_.channels.size());
            std::vector<Port> inputs = starts(destination);
            while (!inputs.empty()) {
                const Port input = inputs.back();
                inputs.pop_back();
                const Hops* hops = find(input.router, input.index, destination);
                if (hops == nullptr || input.router == topology_.terminals[destination].ejection.router)
                    continue;
                for (const Hop& hop : *hops) {
                    const std::uint32_t channel = wiring.channel_from(input.router, hop.port);
                    require_entry(topology_.channels[channel].to, destination);
                    if (!seen[channel]) inputs.push_back(topology_.channels[channel].to);
                    seen[channel] = true;
                }
            }
        }
        for (NodeId destination = 0; destination < topology_.nodes(); ++destination) {
            for (const Port start : starts(destination)) require_entry(start, destination);
        }
    }

    const Topology& topology_;
    std::set<std::pair<NodeId, NodeId>> pairs_;
    std::vector<std::uint32_t> entries_;  ///< By router and destination: a place in lists_.
    std::vector<Entries> lists_{Entries{}};
    std::vector<std::vector<RouterId>> previous_;  ///< By router and input.
    bool has_choices_ = false;
};

class TableRouting final : public Routing {
public:
    TableRouting(const Topology& topology, RouteTable table, unsigned vcs)
        : Routing{{.reads = Reads::input_port,
                   .choice = table.has_choices() ? Choice::adaptive : Choice::oblivious,
                   .state_bits = 0}},
          topology_{topology},
          table_{std::move(table)},
          vcs_{all_vcs(vcs)} {}

    void route(const Position& at, Hops& hops) const override {
        const Port& exit = topology_.terminals[at.destination].ejection;
        if (at.router == exit.router) return hops.push_back({vcs_, exit.index});
        const Hops* listed = table_.find(at.router, at.input, at.destination);
        if (listed != nullptr) hops.insert(hops.end(), listed->begin(), listed->end());
    }

    [[nodiscard]] bool connects(NodeId source, NodeId destination) const override {
        return table_.connects(source, destination);
    }

private:
    const Topology& topology_;
    RouteTable table_;
    VcSet vcs_;
};

}  // namespace

std::unique_ptr<Routing> make_table_routing(const Topology& topology, const NetworkSpec& spec) {
    return std::make_unique<TableRouting>(topology, RouteTable{topology, spec}, spec.vcs);
}

}  // namespace weft
