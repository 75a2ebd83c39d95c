#include "platforms/noxim/translate.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <bit>
#include <filesystem>

#include <weft/core/error.hpp>
#include <weft/core/limits.hpp>
#include <weft/routing/routings.hpp>
#include <weft/topology/topologies.hpp>

#include "testbenches/noxim/traffic_files.hpp"

namespace weft::noxim {
namespace {

namespace fs = std::filesystem;

struct Name {
    std::string_view name;
    const char* in_weft;
};

constexpr auto routings = std::to_array<Name>({{"XY", "xy"},
                                               {"WEST_FIRST", "west-first"},
                                               {"NORTH_LAST", "north-last"},
                                               {"NEGATIVE_FIRST", "south-west-first"},
                                               {"ODD_EVEN", "odd-even"},
                                               {"DYAD", "dyad"},
                                               {"TABLE_BASED", "table"},
                                               {"DELTA", "destination-tag"}});

constexpr auto selections =
    std::to_array<Name>({{"RANDOM", "random"}, {"BUFFER_LEVEL", "credits"}, {"NOP", "neighbours"}});

constexpr auto traffics = std::to_array<Name>({{"TRAFFIC_RANDOM", "random"},
                                               {"TRAFFIC_TRANSPOSE1", "transpose1"},
                                               {"TRAFFIC_TRANSPOSE2", "transpose2"},
                                               {"TRAFFIC_BIT_REVERSAL", "bitreversal"},
                                               {"TRAFFIC_SHUFFLE", "shuffle"},
                                               {"TRAFFIC_BUTTERFLY", "butterfly"},
                                               {"TRAFFIC_LOCAL", "local"},
                                               {"TRAFFIC_ULOCAL", "ulocal"},
                                               {"TRAFFIC_TABLE_BASED", "table"},
                                               {"TRAFFIC_HARDCODED", "hardcoded"}});

/// Keys that are a setting of Weft's under another name.
constexpr auto plain_keys = std::to_array<Name>({{"buffer_depth", "network.buffer"},
                                                 {"n_virtual_channels", "network.vcs"},
                                                 {"r2r_link_length", "network.tile_pitch"},
                                                 {"seed", "network.seed"},
                                                 {"packet_injection_rate", "noxim.rate"},
                                                 {"min_packet_size", "noxim.min_packet"},
                                                 {"max_packet_size", "noxim.max_packet"},
                                                 {"hotspots", "noxim.hotspots"},
                                                 {"reset_time", "noxim.reset"},
                                                 {"simulation_time", "noxim.cycles"},
                                                 {"stats_warm_up_time", "noxim.warmup"},
                                                 {"max_volume_to_be_drained", "noxim.volume"},
                                                 {"detailed", "noxim.detailed"},
                                                 {"show_buffer_stats", "noxim.buffer_stats"},
                                                 {"ascii_monitor", "noxim.monitor"}});

/// Noxim looks in the working folder for the files that no flag names.
std::string file_for(const std::string& key, const Flags& flags) {
    if (flags.values.contains(key)) return flags.values.at(key).text;
    return fs::exists(key + ".yaml") ? key + ".yaml" : "";
}

Config load(const Flags& flags, bool ignore_unknown_keys) {
    const std::string file = file_for("config", flags);
    if (file.empty())
        throw InputError{"there is no config.yaml here; name a configuration with -config FILE"};
    Config config;
    const auto unknown = config.read(file);
    if (!unknown.empty() && !ignore_unknown_keys) {
        throw InputError{
            fmt::format("{}\nCorrect these keys, or add --ignore-unknown.", fmt::join(unknown, "\n"))};
    }
    if (const std::string power = file_for("power", flags); !power.empty()) config.read_power(power);
    for (const auto& [key, value] : flags.values) config.values[key] = value;
    return config;
}

/// When a source draws itself, one time in `nodes`, Noxim draws again and gives the hot spots another try
/// with the next stretch of the same random number. That raises their shares.
void add_second_chances(std::vector<Weighted<NodeId>>& hotspots, NodeId nodes) {
    const double total = total_weight(hotspots);
    double start = 0;
    for (auto& spot : hotspots) {
        const double share = spot.weight;
        double from = start + total;
        for (double chance = 1.0 / nodes; chance > 1e-9; chance /= nodes) {
            spot.weight += chance * std::clamp(1 - from, 0.0, share);
            from += total;
        }
        start += share;
    }
}

class Translation {
public:
    Translation(Config config, RunSpec& run)
        : config_{std::move(config)}, run_{run}, settings_{run_settings(run)} {}

    void complete() {
        if (is_on("use_winoc"))
            fail("use_winoc", "wireless hubs are not modelled; switch them off to run the wired network");
        for (const auto& [key, setting] : plain_keys) copy(std::string{key}, setting);
        translate_network();
        translate_traffic();
        translate_routing();
        translate_power();
        run_.noxim.verbose = is_verbose();
        if (!is_on("trace_mode")) return;
        if (text("trace_filename").empty()) fail("trace_filename", "has no value; name the waveform");
        run_.waveform.file = text("trace_filename") + ".vcd";
    }

private:
    std::string text(const std::string& key) { return config_.values[key].text; }

    template <class Read>
    auto read(const std::string& key, Read action) {
        return at_place(config_.values[key].place, [&] { return action(text(key)); });
    }

    void assign(const std::string& setting, const std::string& value) const {
        std::ranges::find(settings_.all(), setting, &Setting::key)->field.assign(value);
    }

    void copy(const std::string& key, const std::string& setting) {
        if (config_.values.contains(key))
            read(key, [&](const std::string& value) { assign(setting, value); });
    }

    std::uint64_t integer(const std::string& key, std::uint64_t least, std::uint64_t most) {
        return read(key, [&](const std::string& value) { return parse_integer(value, least, most); });
    }

    template <class Table>
    std::string renamed(const std::string& key, const Table& table) {
        return read(key, [&](const std::string& value) { return find_named(table, value, "value").in_weft; });
    }

    bool is_on(const std::string& key) {
        bool on = false;
        if (config_.values.contains(key)) read(key, field::flag(on).assign);
        return on;
    }

    [[noreturn]] void fail(const std::string& key, const std::string& reason) {
        throw InputError{config_.values[key].place + ": " + reason};
    }

    bool is_verbose() {
        const std::vector<std::string> levels{
            "VERBOSE_OFF", "VERBOSE_LOW", "VERBOSE_MEDIUM", "VERBOSE_HIGH", "0", "1", "2", "3"};
        return read("verbose_mode",
                    [&](const std::string& value) { return index_of_name(value, levels, "value"); }) %
                   4 !=
               0;
    }

    /// In the working folder, as in Noxim, or else beside the configuration.
    std::string file(const std::string& key) {
        if (text(key).empty()) fail(key, "has no value; name a file");
        for (const fs::path& path : {fs::path{text(key)}, fs::path{config_.folder} / text(key)}) {
            if (fs::exists(path)) return fs::absolute(path);
        }
        fail(key, fmt::format("{} is neither in the working folder nor beside the configuration", text(key)));
    }

    void translate_network() {
        NetworkSpec& network = run_.network;
        network.flow.control = FlowControl::handshake;
        network.clock_hertz = 1e12 / static_cast<double>(integer("clock_period_ps", 10, 1'000'000));
        const std::uint64_t bits = integer("flit_size", 8, 8UL * limits::flit_bytes);
        if (bits % 8 != 0) fail("flit_size", "a flit has whole bytes; give a multiple of 8");
        network.flit_bytes = static_cast<unsigned>(bits / 8);

        constexpr auto kinds = std::to_array<Name>(
            {{"MESH", "mesh"}, {"BUTTERFLY", "butterfly"}, {"BASELINE", "baseline"}, {"OMEGA", "omega"}});
        const std::string kind = renamed("topology", kinds);
        if ((kind == "mesh") == (renamed("routing_algorithm", routings) == "destination-tag"))
            fail("routing_algorithm", "BUTTERFLY, BASELINE and OMEGA need DELTA, and MESH any other");
        if (kind == "mesh") {
            network.topology = fmt::format("mesh:{}x{}", integer("mesh_dim_x", 2, limits::nodes),
                                           integer("mesh_dim_y", 2, limits::nodes));
            return;
        }
        const std::uint64_t tiles = integer("n_delta_tiles", 2, limits::nodes);
        if (!std::has_single_bit(tiles)) fail("n_delta_tiles", "give a power of 2");
        network.topology = kind == "butterfly" ? fmt::format("butterfly:2,{}", std::countr_zero(tiles))
                                               : fmt::format("{}:{}", kind, tiles);
        // Each core has a router of its own, between it and the switches.
        network.terminal_latency += 2;
    }

    void translate_traffic() {
        const std::string given = text("traffic_distribution");
        const bool from_flag = std::ranges::count(traffics, given, &Name::in_weft) != 0;
        const std::string kind = from_flag ? given : renamed("traffic_distribution", traffics);
        assign("noxim.traffic", kind);
        run_.noxim.repeat_rate = run_.noxim.rate;
        if (!text("probability_of_retransmission").empty())
            copy("probability_of_retransmission", "noxim.repeat_rate");
        if (run_.noxim.reads_file()) run_.noxim.file = file("traffic_" + kind + "_filename");
        if (kind != "local") return;
        copy("locality", "noxim.locality");
        if (!text("hubs").empty()) copy("hubs", "noxim.clusters");
    }

    void translate_routing() {
        NetworkSpec& network = run_.network;
        network.routing = renamed("routing_algorithm", routings);
        if (network.routing == "table") network.routing += ":" + file("routing_table_filename");
        const std::string selection = renamed("selection_strategy", selections);
        if (network.routing == "dyad") {
            copy("dyad_threshold", "network.congestion_threshold");
            // With RANDOM, Noxim's routers do not report their buffers, so none ever sees congestion.
            if (selection == "random") network.flow.congestion_threshold = 1;
        }
        const Topology topology = make_topology(network);
        add_second_chances(run_.noxim.hotspots, topology.nodes());
        NetworkSpec listed = network;
        if (routing_file(network)) listed.pairs = listed_pairs(run_.noxim, topology.nodes());
        if (!make_routing(topology, listed)->is_oblivious()) assign("network.selection", selection);
    }

    void translate_power() {
        if (!config_.power) return;
        const auto cost = [&](const Config::Power::Costs& costs, const std::string& key) {
            const auto found = costs.find(lower_case(text(key)));
            return found != costs.end() ? found->second : costs.at("default");
        };
        const auto routing = cost(config_.power->routing, "routing_algorithm");
        const auto selection = cost(config_.power->selection, "selection_strategy");
        Technology& technology = run_.technology.table = config_.power->technology;
        technology.route_leakage = routing.first + selection.first;
        technology.route = routing.second + selection.second;
    }

    Config config_;
    RunSpec& run_;
    Settings settings_;
};

}  // namespace

RunSpec translate(const Flags& flags, bool ignore_unknown_keys) {
    RunSpec run;
    Translation{load(flags, ignore_unknown_keys), run}.complete();
    return run;
}

std::vector<std::string> configuration_files(const Flags& flags) {
    return {file_for("config", flags), file_for("power", flags)};
}

}  // namespace weft::noxim
