#include "platforms/booksim/translate_traffic.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

#include <weft/core/error.hpp>
#include <weft/core/limits.hpp>

#include "testbenches/traffic/patterns.hpp"

namespace weft::booksim {
namespace {

constexpr double rounding = 1e-9;

std::vector<Weighted<unsigned>> equally_weighted(const std::string& list, unsigned least, unsigned most) {
    std::vector<Weighted<unsigned>> entries;
    for (const std::string& item : items_of(list))
        entries.push_back({static_cast<unsigned>(parse_integer(item, least, most))});
    return entries;
}

/// A short list of weights repeats its last.
void apply_weights(std::vector<Weighted<unsigned>>& entries, const std::string& list) {
    const auto weights = items_of(list);
    auto weighted = entries;
    for (std::size_t i = 0; i < weighted.size(); ++i) {
        weighted[i].weight = parse_real(weights[std::min(i, weights.size() - 1)], 0, 1e9);
    }
    std::erase_if(weighted, [](const auto& entry) { return entry.weight == 0; });
    if (weighted.empty()) throw InputError{"at least one weight must be above 0"};
    entries = std::move(weighted);
}

void translate_hotspot(const Call& call, TrafficSpec& traffic) {
    limit_parameters(call, 2);
    traffic.hotspot_share = 1;
    if (call.parameters.empty()) return;
    traffic.hotspots = equally_weighted(call.parameters[0], 0, limits::nodes - 1);
    if (call.parameters.size() == 2) apply_weights(traffic.hotspots, call.parameters[1]);
}

void translate_pattern(Config& config, const Call& call, TrafficSpec& traffic) {
    traffic.pattern = find_named(pattern_kinds(), call.name, "pattern").name;
    if (call.name == "hotspot") {
        translate_hotspot(call, traffic);
    } else if (call.name == "background") {
        limit_parameters(call, 1);
        for (const std::string& list : call.parameters) {
            for (const auto& node : equally_weighted(list, 0, limits::nodes - 1))
                traffic.excluded.push_back(node.value);
        }
    } else if (call.name == "randperm") {
        limit_parameters(call, 1);
        traffic.permutation_seed =
            call.parameters.empty() ? config.seed("perm_seed") : parse_seed(call.parameters[0]);
    } else {
        limit_parameters(call, 0);
    }
}

/// What BookSim divides a rate in flits by.
double flits_per_packet(const TrafficSpec& traffic, const ClassRole& role) {
    if (!role.replies) return traffic.mean_flits();
    return std::floor(
        (traffic.mean_flits() + role.write_flits + role.read_reply_flits + role.write_reply_flits) / 2);
}

void translate_rate(Config& config, const ClassRole& role, TrafficSpec& traffic) {
    const double divisor = config.flag("injection_rate_uses_flits") ? flits_per_packet(traffic, role) : 1;
    config.read("injection_rate", [&](const std::string& text) {
        const double given = parse_real(text, 0, 2.0 * limits::packet_flits);
        const double flits = given * (traffic.mean_flits() / divisor);
        if (flits < TrafficSpec::least_rate || given / divisor > 1 + rounding) {
            throw InputError{
                fmt::format("that is {:.6g} packets per node per cycle; keep it from {:.6g} to 1",
                            given / divisor, TrafficSpec::least_rate / traffic.mean_flits())};
        }
        traffic.rate = std::min(flits, 1.0);
        traffic.overload = std::max(flits, 1.0);
    });
}

/// The chances per cycle that a burst starts, that it ends, and that it brings a packet.
struct OnOff {
    double alpha;
    double beta;
    double r1;
};

/// Fills in the negative one, so that the packet rate is r1 * alpha / (alpha + beta).
OnOff solved(OnOff chances, double packet_rate) {
    auto& [alpha, beta, r1] = chances;
    if (std::ranges::count_if(std::array{alpha, beta, r1}, [](double chance) { return chance < 0; }) != 1) {
        throw InputError{"exactly one of burst_alpha, burst_beta and burst_r1 must be negative"};
    }
    if (alpha < 0) {
        alpha = beta * packet_rate / (r1 - packet_rate);
    } else if (beta < 0) {
        beta = alpha * (r1 - packet_rate) / packet_rate;
    } else {
        r1 = packet_rate * (alpha + beta) / alpha;
    }
    const auto is_chance = [](double value) {
        return value >= 1 / TrafficSpec::longest_phase && value <= 1 + rounding;
    };
    if (is_chance(alpha) && (beta == 0 || is_chance(beta)) && r1 > 0 && r1 <= 1 + rounding) return chances;
    throw InputError{fmt::format(
        "this injection_rate needs burst_alpha = {:.6g}, burst_beta = {:.6g} and burst_r1 = {:.6g}, "
        "but each is a probability; change the rate or the bursts",
        alpha, beta, r1)};
}

void translate_injection(Config& config, const Call& call, TrafficSpec& traffic) {
    if (supported_name(call.name, {"bernoulli", "on_off"}) == "bernoulli") return limit_parameters(call, 0);
    limit_parameters(call, 3);
    bool readable = !config.refused("injection_rate");
    const auto chance = [&](std::size_t index, const std::string& key) {
        constexpr double least = -1e9;
        if (index < call.parameters.size()) return parse_real(call.parameters[index], least, 1);
        const double value = config.real(key, least, 1);
        readable = readable && !config.refused(key);
        return value;
    };
    const OnOff given{chance(0, "burst_alpha"), chance(1, "burst_beta"), chance(2, "burst_r1")};
    if (!readable) return;

    const OnOff chances = solved(given, traffic.rate * traffic.overload / traffic.mean_flits());
    if (chances.beta == 0) return;  // A burst that never ends is Bernoulli injection.
    traffic.injection = Injection::bursty;
    traffic.burst = std::max(1 / chances.beta, 1.0);
    traffic.gap = std::max(1 / chances.alpha, 1.0);
}

}  // namespace

TrafficSpec translate_traffic(Config& config, const ClassRole& role) {
    TrafficSpec traffic;
    traffic.packet_flits = {{1}};
    config.read("traffic",
                [&](const std::string& text) { translate_pattern(config, call_of(text), traffic); });
    config.read(role.replies ? "read_request_size" : "packet_size", [&](const std::string& text) {
        traffic.packet_flits = equally_weighted(text, 1, limits::packet_flits);
    });
    if (traffic.packet_flits.size() > 1) {
        config.read("packet_size_rate",
                    [&](const std::string& text) { apply_weights(traffic.packet_flits, text); });
    }
    translate_rate(config, role, traffic);
    if (config.is("sim_type", "batch")) return traffic;
    config.read("injection_process",
                [&](const std::string& text) { translate_injection(config, call_of(text), traffic); });
    return traffic;
}

void fit_pattern(Config& config, const Topology& topology, TrafficSpec& traffic) {
    if (traffic.pattern == "hotspot" && traffic.hotspots.empty()) {
        traffic.hotspots = {
            {Random{config.seed("seed"), Random::Purpose::permutation, 0}.below(topology.nodes())}};
        config.note(fmt::format("the hot node is {}, drawn at random", traffic.hotspots.front().value));
    }
    const bool shifts = traffic.pattern == "tornado" || traffic.pattern == "neighbor";
    const bool by_blocks = traffic.pattern == "bad_dragon" && topology.kind != "dragonfly";
    if (shifts || by_blocks || traffic.pattern == "badperm_yarc") {
        const std::uint64_t base =
            config.integer("k", 1, limits::nodes) * (by_blocks ? 1 : config.integer("xr", 1, limits::nodes));
        const auto sizes = shifts ? std::vector(config.integer("n", 1, limits::dimensions), base)
                                  : std::vector{base, std::max<std::uint64_t>(topology.nodes() / base, 1)};
        if (!std::ranges::equal(sizes, node_grid(topology).sizes))
            traffic.grid = fmt::to_string(fmt::join(sizes, "x"));
        const double places = std::pow(base, sizes.size());
        if (shifts && places < topology.nodes())
            config.note(
                fmt::format("as in BookSim, {} sends only to nodes 0 to {}", traffic.pattern, places - 1));
    }
    config.read("traffic", [&](const std::string& /*value*/) { make_pattern(traffic, topology, 0); });
}

}  // namespace weft::booksim
