#include "testbenches/traffic/traffic_spec.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <weft/core/error.hpp>
#include <weft/core/limits.hpp>

namespace weft {
namespace {

Field optional_real(std::optional<double>& value, double least, double most, const std::string& unit = {}) {
    return {fmt::format("{} to {}{}{}", least, most, unit.empty() ? "" : " ", unit),
            [=, &value](const std::string& text) { value = parse_real(text, least, most); },
            [&value] { return value ? fmt::to_string(*value) : std::string{}; }};
}

template <class Entry, class Parse, class Show>
Field list(std::vector<Entry>& entries, std::string takes, Parse parse, Show show) {
    return {std::move(takes),
            [=, &entries](const std::string& text) {
                std::vector<Entry> parsed;
                for (const std::string& piece : split(text, ",")) parsed.push_back(parse(piece));
                entries = std::move(parsed);
            },
            [=, &entries] {
                std::vector<std::string> pieces(entries.size());
                std::transform(entries.begin(), entries.end(), pieces.begin(), show);
                return fmt::to_string(fmt::join(pieces, ","));
            }};
}

Field weighted_list(std::vector<Weighted<unsigned>>& entries, unsigned least, unsigned most,
                    std::string takes) {
    const auto parse = [=](const std::string& text) {
        const auto parts = split(text, ":");
        if (parts.size() > 2) throw InputError{fmt::format("\"{}\" is not VALUE or VALUE:WEIGHT", text)};
        return Weighted<unsigned>{static_cast<unsigned>(parse_integer(parts[0], least, most)),
                                  parts.size() == 2 ? parse_real(parts[1], 1e-9, 1e9) : 1};
    };
    return list(entries, std::move(takes), parse, [](const Weighted<unsigned>& entry) {
        return entry.weight == 1 ? std::to_string(entry.value)
                                 : fmt::format("{}:{}", entry.value, entry.weight);
    });
}

Field node_list(std::vector<NodeId>& nodes) {
    return list(
        nodes, "nodes, such as 0,63",
        [](const std::string& text) {
            return static_cast<NodeId>(parse_integer(text, 0, limits::nodes - 1));
        },
        [](NodeId node) { return std::to_string(node); });
}

}  // namespace

double TrafficSpec::mean_flits() const {
    double sum = 0;
    for (const auto& [flits, weight] : packet_flits) sum += flits * weight;
    return sum / total_weight(packet_flits);
}

Settings traffic_settings(TrafficSpec& spec) {
    const auto phase = [](std::optional<double>& cycles) {
        return optional_real(cycles, 1, TrafficSpec::longest_phase, "cycles");
    };
    return {
        {"traffic.pattern", "traffic", field::text(spec.pattern, "a pattern, such as uniform"),
         "Where each node sends its packets."},
        {"traffic.rate", "rate",
         field::real(spec.rate, TrafficSpec::least_rate, 1, "flits per node per cycle"), "The offered load."},
        {"traffic.overload", "", field::real(spec.overload, 1, limits::packet_flits),
         "A factor on the rate, to offer more than a node's link can carry."},
        {"traffic.packet", "packet",
         weighted_list(spec.packet_flits, 1, limits::packet_flits,
                       fmt::format("1 to {} flits, or a mix such as 1,9 or 1:3,9:1", limits::packet_flits)),
         "The size of a packet. In a mix, a weight after a colon sets a size's share of the packets."},
        {"traffic.injection", "injection",
         field::choice(spec.injection, {{"bernoulli", Injection::bernoulli}, {"bursty", Injection::bursty}}),
         "Whether a node may create a packet in every cycle, or only in bursts."},
        {"traffic.burst", "burst", phase(spec.burst),
         fmt::format("With bursty injection, the mean length of a burst; by default {}.",
                     TrafficSpec::default_phase)},
        {"traffic.gap", "gap", phase(spec.gap),
         fmt::format("With bursty injection, the mean time between bursts; by default {}.",
                     TrafficSpec::default_phase)},
        {"traffic.hotspots", "hotspots",
         weighted_list(spec.hotspots, 0, limits::nodes - 1, "nodes, such as 0,63, or with weights 0:3,63:1"),
         "With the hotspot pattern, the hot nodes; by default the middle one."},
        {"traffic.hotspot_share", "hotspot-share", optional_real(spec.hotspot_share, 0, 1),
         fmt::format("With the hotspot pattern, the share of packets aimed at the hot nodes; by default {}.",
                     TrafficSpec::default_hotspot_share)},
        {"traffic.excluded", "", node_list(spec.excluded),
         "With the background pattern, the nodes that receive nothing."},
        {"traffic.permutation_seed", "",
         field::integer(spec.permutation_seed, 0, std::numeric_limits<std::uint64_t>::max()),
         "With the randperm pattern, the seed of the permutation; by default the network's."},
        {"traffic.grid", "", field::text(spec.grid, "sizes, such as 4x4x4"),
         "How the pattern sees the nodes; by default as the topology arranges them."},
    };
}

}  // namespace weft
