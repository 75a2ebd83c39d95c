#include "testbenches/noxim/bench_spec.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <weft/core/error.hpp>
#include <weft/core/limits.hpp>

namespace weft::noxim {
namespace {

NodeId parse_node(const std::string& text) {
    return static_cast<NodeId>(parse_integer(text, 0, limits::nodes - 1));
}

/// A list whose items are `parts` with a colon between them.
template <class Item, class Parse, class Show>
Field list(std::vector<Item>& items, std::string takes, Parse parse, Show show) {
    return {std::move(takes),
            [=, &items](const std::string& text) {
                items.clear();
                for (const std::string& item : split(text, ",")) items.push_back(parse(split(item, ":")));
            },
            [=, &items] {
                std::string text;
                for (const Item& item : items)
                    text += fmt::format("{}{}", text.empty() ? "" : ",", show(item));
                return text;
            }};
}

Field hotspots_field(std::vector<Weighted<NodeId>>& hotspots) {
    const auto parse = [](const std::vector<std::string>& parts) {
        if (parts.size() != 2) throw InputError{"write each hot spot as NODE:SHARE"};
        return Weighted<NodeId>{parse_node(parts[0]), parse_real(parts[1], 0, 1)};
    };
    return list(hotspots, "a list of NODE:SHARE", parse,
                [](const Weighted<NodeId>& spot) { return fmt::format("{}:{}", spot.value, spot.weight); });
}

Field clusters_field(std::vector<std::vector<NodeId>>& clusters) {
    const auto parse = [](const std::vector<std::string>& parts) {
        std::vector<NodeId> nodes(parts.size());
        std::ranges::transform(parts, nodes.begin(), parse_node);
        return nodes;
    };
    return list(clusters, "groups of nodes, such as 0:1,2:3", parse,
                [](const std::vector<NodeId>& nodes) { return fmt::to_string(fmt::join(nodes, ":")); });
}

}  // namespace

Settings bench_settings(BenchSpec& spec) {
    const auto cycles = [](Cycle& value, Cycle least) {
        return field::integer(value, least, limits::run_cycles, "cycles");
    };
    const auto flits = [](unsigned& value) {
        return field::integer(value, 1, limits::packet_flits, "flits");
    };
    Settings settings{
        {"noxim.traffic", "",
         field::choice(spec.traffic, {{"none", Traffic::none},
                                      {"random", Traffic::random},
                                      {"transpose1", Traffic::transpose1},
                                      {"transpose2", Traffic::transpose2},
                                      {"bitreversal", Traffic::bitreversal},
                                      {"shuffle", Traffic::shuffle},
                                      {"butterfly", Traffic::butterfly},
                                      {"local", Traffic::local},
                                      {"ulocal", Traffic::ulocal},
                                      {"table", Traffic::table},
                                      {"hardcoded", Traffic::hardcoded}}),
         "Noxim's traffic and measurement, in place of the traffic and run sections."},
        {"noxim.file", "", field::path(spec.file, "a file"), "The traffic table, or the hardcoded packets."},
        {"noxim.rate", "", field::real(spec.rate, 0, 1, "packets per node per cycle"),
         "The chance of a new packet."},
        {"noxim.repeat_rate", "", field::real(spec.repeat_rate, 0, 1, "packets per node per cycle"),
         "That chance in the cycle after a new packet."},
        {"noxim.min_packet", "", flits(spec.min_flits), "The smallest packet."},
        {"noxim.max_packet", "", flits(spec.max_flits), "The largest packet."},
        {"noxim.hotspots", "", hotspots_field(spec.hotspots), "Nodes that get a share of random traffic."},
        {"noxim.locality", "", field::real(spec.locality, 0, 1),
         "The share of local traffic that stays in its cluster."},
        {"noxim.clusters", "", clusters_field(spec.clusters), "The clusters of local traffic."},
        {"noxim.reset", "", cycles(spec.reset, 0), "A traffic table's time at the start of the run."},
        {"noxim.cycles", "", cycles(spec.cycles, 1), "How long packets are created, warm-up included."},
        {"noxim.warmup", "", cycles(spec.warmup, 0), "Cycles before measurement."},
        {"noxim.volume", "", field::integer(spec.volume, 0, limits::run_cycles, "flits"),
         "Unless it is 0, measurement ends once more flits than this are delivered."},
        {"noxim.detailed", "", field::flag(spec.detailed), "Adds the figures of each pair of nodes."},
        {"noxim.buffer_stats", "", field::flag(spec.buffer_stats),
         "Adds the mean and the most flits in each buffer."},
        {"noxim.monitor", "", field::flag(spec.monitor),
         "Draws a mesh's free buffer slots in each cycle, on standard error."},
        {"noxim.verbose", "", field::flag(spec.verbose), "Prints the run's settings on standard error."},
    };
    return settings;
}

}  // namespace weft::noxim
