#include "platforms/noxim/flags.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include <weft/core/error.hpp>

namespace weft::noxim {
namespace {

/// A flag's operands, and the keys that it sets.
struct Reading {
    const std::vector<std::string>& arguments;
    std::size_t& next;
    std::string flag;
    std::string_view operands;
    std::map<std::string, Config::Value>& values;

    [[nodiscard]] std::string take() const {
        if (next == arguments.size()) throw InputError{fmt::format("write {} {}", flag, operands)};
        return arguments[next++];
    }
    void set(const std::string& key, std::string text) const { values[key] = {std::move(text), flag}; }
};

struct Flag {
    std::string_view name;
    std::string_view operands;  ///< Without any, it switches its key on.
    const char* key;
    void (*read)(const Reading&) = nullptr;  ///< For one that does more than set its key.
};

void read_size(const Reading& in) {
    in.set("min_packet_size", in.take());
    in.set("max_packet_size", in.take());
}

void read_routing(const Reading& in) {
    const std::string name = in.take();
    in.set("routing_algorithm", name);
    if (lower_case(name) == "dyad") in.set("dyad_threshold", in.take());
    if (lower_case(name) == "table_based") in.set("routing_table_filename", in.take());
}

void read_traffic(const Reading& in) {
    const std::vector<std::string> names{"random",  "transpose1", "transpose2", "bitreversal", "butterfly",
                                         "shuffle", "ulocal",     "local",      "table",       "hardcoded"};
    const std::string& name = names[index_of_name(in.take(), names, "traffic")];
    in.set("traffic_distribution", name);
    if (name == "local") in.set("locality", in.take());
    if (name == "table" || name == "hardcoded") in.set("traffic_" + name + "_filename", in.take());
}

void read_rate(const Reading& in) {
    const std::string text = in.take();
    const double rate = parse_real(text, 0, 1);
    const std::vector<std::string> kinds{"poisson", "burst", "pareto", "custom"};
    const std::string& kind = kinds[index_of_name(in.take(), kinds, "distribution")];
    constexpr double below_one = 1 - 1e-9;
    double repeat = rate;
    if (kind == "custom") repeat = parse_real(in.take(), 0, 1);
    if (kind == "burst") repeat = rate / (1 - parse_real(in.take(), 0, below_one));
    if (kind == "pareto") {
        const double on = parse_real(in.take(), 1e-3, 1e9);
        const double off = parse_real(in.take(), 1e-3, 1e9);
        repeat = rate * std::pow(1 - parse_real(in.take(), 0, below_one), 1 / off - 1 / on);
    }
    in.set("packet_injection_rate", text);
    in.set("probability_of_retransmission", fmt::to_string(std::min(repeat, 1.0)));
}

void read_hotspot(const Reading& in) {
    const std::string earlier = in.values["hotspots"].text;
    const std::string node = in.take();
    in.set("hotspots", fmt::format("{}{}{}:{}", earlier, earlier.empty() ? "" : ",", node, in.take()));
}

void read_trace(const Reading& in) {
    in.set("trace_mode", "true");
    in.set("trace_filename", in.take());
}

constexpr auto flags = std::to_array<Flag>({
    {"-config", "FILE", "config"},
    {"-power", "FILE", "power"},
    {"-topology", "MESH|BUTTERFLY|BASELINE|OMEGA", "topology"},
    {"-dimx", "N", "mesh_dim_x"},
    {"-dimy", "N", "mesh_dim_y"},
    {"-dtiles", "N", "n_delta_tiles"},
    {"-buffer", "FLITS", "buffer_depth"},
    {"-vc", "N", "n_virtual_channels"},
    {"-flit", "BITS", "flit_size"},
    {"-size", "MIN MAX", "", read_size},
    {"-routing", "XY|WEST_FIRST|NORTH_LAST|NEGATIVE_FIRST|ODD_EVEN|DELTA|DYAD THRESHOLD|TABLE_BASED FILE", "",
     read_routing},
    {"-sel", "RANDOM|BUFFER_LEVEL|NOP", "selection_strategy"},
    {"-pir", "RATE poisson|burst B|pareto ON OFF R|custom P", "", read_rate},
    {"-traffic",
     "random|transpose1|transpose2|bitreversal|butterfly|shuffle|ulocal|local SHARE|table FILE|hardcoded "
     "FILE",
     "", read_traffic},
    {"-hs", "NODE SHARE", "", read_hotspot},
    {"-sim", "CYCLES", "simulation_time"},
    {"-warmup", "CYCLES", "stats_warm_up_time"},
    {"-volume", "FLITS", "max_volume_to_be_drained"},
    {"-seed", "N", "seed"},
    {"-trace", "FILE", "", read_trace},
    {"-verbose", "N", "verbose_mode"},
    {"-detailed", "", "detailed"},
    {"-show_buf_stats", "", "show_buffer_stats"},
    {"-asciimonitor", "", "ascii_monitor"},
    {"-winoc", "", "use_winoc"},
    {"-wirxsleep", "", "use_wirxsleep"},
    {"-winoc_dst_hops", "N", "winoc_dst_hops"},
    {"-buffer_tt", "N", "to_tile_buffer_size"},
    {"-buffer_ft", "N", "from_tile_buffer_size"},
    {"-buffer_antenna", "N", "antenna_buffer_size"},
});

const Flag& find_flag(const std::string& name) {
    const auto* const found = std::ranges::find(flags, lower_case(name), &Flag::name);
    if (found != flags.end()) return *found;
    std::vector<std::string> names;
    names.reserve(flags.size());
    for (const Flag& flag : flags) names.emplace_back(flag.name);
    throw InputError{fmt::format("unknown flag {}; the nearest is {}", name, nearest(name, names))};
}

}  // namespace

Flags::Flags(const std::vector<std::string>& arguments) {
    for (std::size_t next = 0; next < arguments.size();) {
        const std::string& word = arguments[next++];
        if (word == "-help" || word == "-h") {
            rest.emplace_back("--help");
        } else if (!word.starts_with('-') || word.starts_with("--")) {
            rest.push_back(word);
        } else {
            const Flag& flag = find_flag(word);
            const Reading in{arguments, next, word, flag.operands, values};
            at_place(word, [&] {
                if (flag.read != nullptr) return flag.read(in);
                in.set(flag.key, flag.operands.empty() ? "true" : in.take());
            });
        }
    }
}

std::string flags_help() {
    std::string text = "Noxim's flags:";
    for (const Flag& flag : flags) text += "\n  " + trimmed(fmt::format("{} {}", flag.name, flag.operands));
    return text;
}

}  // namespace weft::noxim
