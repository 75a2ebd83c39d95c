#include "platforms/booksim/translate_topology.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include <weft/core/error.hpp>
#include <weft/core/limits.hpp>
#include <weft/core/text.hpp>
#include <weft/topology/topologies.hpp>

namespace weft::booksim {
namespace {

unsigned size_key(Config& config, const std::string& key) {
    return static_cast<unsigned>(config.integer(key, 1, limits::nodes));
}

std::string cube(Config& config) {
    const std::vector sizes(config.integer("n", 1, limits::dimensions), size_key(config, "k"));
    return fmt::to_string(fmt::join(sizes, "x"));
}

std::string k_and_n(Config& config) {
    return fmt::format("{},{}", size_key(config, "k"), size_key(config, "n"));
}

void require(Config& config, const std::string& key, unsigned value) {
    if (size_key(config, key) != value) config.refuse(key, fmt::format("this topology needs {}", value));
}

/// BookSim takes half of the channels, rounded down, away from each class, so both keep a middle one.
bool has_middle_vc(const NetworkSpec& network) {
    const auto is_odd = [](unsigned vcs) { return vcs % 2 != 0; };
    return is_odd(network.vcs) || std::ranges::any_of(network.vc_counts, is_odd);
}

/// Chooses among pairs of BookSim's name and Weft's. Returns BookSim's.
std::string route(Config& config, NetworkSpec& network,
                  std::initializer_list<std::pair<const char*, const char*>> routings) {
    std::vector<std::string> names;
    for (const auto& each : routings) names.emplace_back(each.first);
    config.read("routing_function", [&](const std::string& text) {
        if (lower_case(text) == "chaos") throw InputError{"it belongs to the chaos router; use min_adapt"};
        if (text == "none")
            throw InputError{"it must be set, as in routing_function = " + names.front() + ";"};
    });
    std::string name = config.choice("routing_function", names);
    network.routing = routings.begin()[std::ranges::find(names, name) - names.begin()].second;
    if (name == "min_adapt" || name == "planar_adapt")
        config.note(name + " adapts here, while BookSim's keeps to dimension order");
    const bool halves = network.routing.ends_with("o1turn") || network.routing == "romm" ||
                        network.routing.ends_with("valiant") || name == "ugal";
    network.share_middle_vc = halves && has_middle_vc(network);
    return name;
}

void mesh(Config& config, NetworkSpec& network) {
    network.topology = "mesh:" + cube(config);
    route(config, network,
          {{"dor", "dor"},
           {"dim_order", "dor"},
           {"xy_yx", "o1turn"},
           {"valiant", "valiant"},
           {"romm", "romm"},
           {"adaptive_xy_yx", "adaptive-o1turn"},
           {"dim_order_ni", "dor-ni"},
           {"dim_order_pni", "dor-pni"},
           {"romm_ni", "romm-ni"},
           {"planar_adapt", "planar-adaptive"},
           {"min_adapt", "adaptive"}});
}

void torus(Config& config, NetworkSpec& network) {
    network.topology = "torus:" + cube(config);
    network.link_latency = config.flag("use_noc_latency") ? 2 : 1;
    const std::string name = route(config, network,
                                   {{"dim_order", "dor"},
                                    {"dor", "dor"},
                                    {"dim_order_bal", "dor"},
                                    {"dim_order_ni", "dor-ni"},
                                    {"valiant_ni", "valiant-ni"},
                                    {"valiant", "valiant"},
                                    {"min_adapt", "adaptive"}});
    network.share_middle_vc = network.routing == "dor" && has_middle_vc(network);
    if (network.routing != "dor") return;
    network.ring_channels = name == "dim_order_bal" ? RingChannels::balanced : RingChannels::by_coordinate;
}

void cmesh(Config& config, NetworkSpec& network) {
    for (const char* key : {"n", "xr", "yr"}) require(config, key, 2);
    require(config, "c", 4);
    route(config, network,
          {{"dor_no_express", "dor"},
           {"dor", "express"},
           {"xy_yx_no_express", "o1turn"},
           {"xy_yx", "express-o1turn"}});
    network.topology = fmt::format(
        "{}:{},4", network.routing.starts_with("express") ? "cmesh-express" : "cmesh", cube(config));
    network.wire_reach = config.flag("use_noc_latency") ? network.tile_pitch : 0;
}

void fly(Config& config, NetworkSpec& network) {
    network.topology = "butterfly:" + k_and_n(config);
    route(config, network, {{"dest_tag", "destination-tag"}});
}

/// The tiles between a place in a row and the two or three in its middle.
unsigned off_middle(unsigned place, unsigned length) {
    const unsigned outer = length / 2 > 0 ? length / 2 - 1 : 0;
    return outer - std::min({place, length - 1 - place, outer});
}

void flatfly(Config& config, NetworkSpec& network) {
    const unsigned concentration = size_key(config, "c");
    network.topology = fmt::format("flatfly:{},{}", cube(config), concentration);
    route(config, network,
          {{"ran_min", "dor"},
           {"valiant", "short-valiant"},
           {"ugal", "threshold-ugal"},
           {"xyyx", "o1turn"},
           {"adaptive_xyyx", "adaptive-o1turn"},
           {"ugal_xyyx", "o1turn-ugal"},
           {"ugal_pni", "pni-ugal"}});

    const unsigned per_row = size_key(config, "x");
    const unsigned wide = size_key(config, "xr");
    const unsigned high = size_key(config, "yr");
    if (std::uint64_t{wide} * high != concentration) config.refuse("c", "it must be xr times yr");
    const bool numbered_alike = concentration == 1 || (per_row == size_key(config, "k") && wide == high);
    if (!numbered_alike && !config.is_default("traffic"))
        config.refuse(
            "x", "traffic other than uniform needs x = k and xr = yr, which number the nodes as in Weft");
    if (!config.flag("use_noc_latency")) return;
    config.read("k", [&](const std::string& /*value*/) {
        const auto gap = [](unsigned one, unsigned other) {
            return std::max(one, other) - std::min(one, other);
        };
        const Topology topology = make_topology(network);
        for (const Channel& channel : topology.channels) {
            const RouterId from = channel.from.router;
            const RouterId to = channel.to.router;
            const unsigned cycles =
                wide * gap(from % per_row, to % per_row) + high * gap(from / per_row, to / per_row);
            if (from < to) network.link_latencies.push_back({from, to, cycles});
        }
        for (NodeId node = 0; node < topology.nodes(); ++node) {
            const unsigned place = topology.terminals[node].injection.index;
            const unsigned cycles = 1 + off_middle(place % wide, wide) + off_middle(place / wide, high);
            if (cycles > 1) network.terminal_latencies.push_back({node, node, cycles});
        }
    });
}

void fattree(Config& config, NetworkSpec& network) {
    network.topology = "fattree:" + k_and_n(config);
    if (route(config, network, {{"nca", "nca"}, {"anca", "anca"}}) == "anca")
        network.selection = SelectionPolicy::better_of_two;
}

void qtree(Config& config, NetworkSpec& network) {
    network.topology = "tree:" + k_and_n(config);
    route(config, network, {{"nca", "nca"}});
}

void tree4(Config& config, NetworkSpec& network) {
    require(config, "n", 3);
    network.topology = fmt::format("tree4:{}", size_key(config, "k"));
    if (route(config, network, {{"nca", "nca"}, {"anca", "minimal"}}) == "anca")
        config.note("anca adapts here, while BookSim's keeps to its first choice");
}

void dragonfly(Config& config, NetworkSpec& network) {
    require(config, "n", 1);
    const unsigned terminals = size_key(config, "k");
    network.topology = fmt::format("dragonfly:{0},{1},{0}", terminals, 2 * terminals);
    network.link_latency = 10;
    network.global_latency = 100;
    const bool minimal = route(config, network, {{"min", "min"}, {"ugal", "threshold-ugal"}}) == "min";
    // BookSim's routing names its channels, whatever the packet and however many there are.
    network.vcs = static_cast<unsigned>(
        std::min<std::uint64_t>(config.integer("num_vcs", 1, limits::vcs_per_port), minimal ? 2 : 3));
    network.first_vcs.clear();
    network.vc_counts.clear();
    network.share_middle_vc = false;
}

void anynet(Config& config, NetworkSpec& network) {
    route(config, network, {{"min", "least-latency"}});
    config.read("network_file", [&](const std::string& path) {
        if (path.empty()) throw InputError{"an anynet needs it"};
        std::error_code unreadable;
        const auto beside = std::filesystem::path{config.folder_of("network_file")} / path;
        const auto found = std::filesystem::exists(beside, unreadable) ? beside : std::filesystem::path{path};
        network.topology = "file:" + found.string();
        make_topology(network);
    });
}

struct Family {
    const char* name;
    void (*translate)(Config&, NetworkSpec&);
};

constexpr auto families = std::to_array<Family>({{"mesh", mesh},
                                                 {"torus", torus},
                                                 {"cmesh", cmesh},
                                                 {"fly", fly},
                                                 {"flatfly", flatfly},
                                                 {"fattree", fattree},
                                                 {"qtree", qtree},
                                                 {"tree4", tree4},
                                                 {"dragonflynew", dragonfly},
                                                 {"anynet", anynet}});

}  // namespace

void translate_topology(Config& config, NetworkSpec& network) {
    std::vector<std::string> names;
    names.reserve(families.size());
    for (const Family& family : families) names.emplace_back(family.name);
    const std::string name = config.choice("topology", names);
    if (!config.refused("topology")) find_named(families, name, "topology").translate(config, network);
}

}  // namespace weft::booksim
