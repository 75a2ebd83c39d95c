#include "platforms/noxim/config.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <yaml-cpp/yaml.h>

#include <array>
#include <filesystem>
#include <set>

#include <weft/config/yaml.hpp>
#include <weft/core/error.hpp>

namespace weft::noxim {
namespace {

constexpr auto defaults = std::to_array<std::pair<const char*, const char*>>({
    {"topology", "MESH"},
    {"mesh_dim_x", "4"},
    {"mesh_dim_y", "4"},
    {"n_delta_tiles", "8"},
    {"buffer_depth", "4"},
    {"n_virtual_channels", "1"},
    {"flit_size", "32"},
    {"r2r_link_length", "1"},
    {"routing_algorithm", "XY"},
    {"routing_table_filename", ""},
    {"dyad_threshold", "0.6"},
    {"selection_strategy", "RANDOM"},
    {"min_packet_size", "8"},
    {"max_packet_size", "8"},
    {"packet_injection_rate", "0.01"},
    {"probability_of_retransmission", ""},
    {"traffic_distribution", "TRAFFIC_RANDOM"},
    {"traffic_table_filename", ""},
    {"traffic_hardcoded_filename", ""},
    {"clock_period_ps", "1000"},
    {"reset_time", "1000"},
    {"simulation_time", "10000"},
    {"stats_warm_up_time", "1000"},
    {"max_volume_to_be_drained", "0"},
    {"detailed", "false"},
    {"show_buffer_stats", "false"},
    {"trace_mode", "false"},
    {"trace_filename", ""},
    {"use_winoc", "false"},
    {"verbose_mode", "VERBOSE_OFF"},
    // These act only on wireless hubs.
    {"r2h_link_length", ""},
    {"use_wirxsleep", ""},
    {"winoc_dst_hops", ""},
});

/// The entry of a map with that key, in any letter case; or else a null node.
YAML::Node child(const YAML::Node& map, std::string_view key) {
    if (!map.IsMap()) return {};
    for (const auto& entry : map) {
        if (lower_case(entry.first.Scalar()) == key) return entry.second;
    }
    return {};
}

std::vector<std::string> scalars(const YAML::Node& list) {
    std::vector<std::string> items;
    if (!list.IsSequence()) return items;
    for (const auto& item : list) items.push_back(item.Scalar());
    return items;
}

/// Each hub's nodes, which are the clusters of local traffic even without wireless.
std::string clusters_of(const YAML::Node& hubs) {
    std::vector<std::string> clusters;
    if (!hubs.IsMap()) return {};
    for (const auto& hub : hubs) {
        for (const char* key : {"attached_nodes", "attachednodes"}) {
            const auto nodes = scalars(child(hub.second, key));
            if (!nodes.empty()) clusters.push_back(fmt::to_string(fmt::join(nodes, ":")));
        }
    }
    return fmt::to_string(fmt::join(clusters, ","));
}

/// The first `sizes` numbers are positive.
std::vector<double> row_of(const YAML::Node& row, std::size_t columns, std::size_t sizes,
                           const std::string& path) {
    return at_place(yaml_place(path, row), [&] {
        std::vector<double> numbers;
        for (const std::string& item : scalars(row))
            numbers.push_back(parse_real(item, numbers.size() < sizes ? 1e-6 : 0, 1e9));
        if (numbers.size() != columns) throw InputError{fmt::format("write a list of {} numbers", columns)};
        return numbers;
    });
}

Config::Power power_of(const YAML::Node& energy, const std::string& path) {
    const auto rows = [&](const YAML::Node& parent, const char* key, std::size_t columns, std::size_t sizes) {
        const YAML::Node list = child(parent, key);
        if (!list.IsSequence() || list.size() == 0)
            throw InputError{fmt::format("{}: the Energy map has no list {}; add it", path, key)};
        std::vector<std::vector<double>> all;
        for (const auto& row : list) all.push_back(row_of(row, columns, sizes, path));
        return all;
    };
    const YAML::Node router = child(energy, "router");
    const auto costs = [&](const char* key) {
        const YAML::Node map = child(router, key);
        if (child(map, "default").IsNull())
            throw InputError{fmt::format("{}: the Energy map has no default for {}; add one", path, key)};
        Config::Power::Costs all;
        for (const auto& entry : map) {
            const auto row = row_of(entry.second, 2, 0, path);
            all[lower_case(entry.first.Scalar())] = {row[0], row[1]};
        }
        return all;
    };
    Technology table{{}, {}, {}, {}, {}, {}, {}};
    for (const auto& row : rows(energy, "buffer", 6, 2)) {
        table.buffer_leakage.points.push_back({row[0], row[1], row[2]});
        table.buffer_write.points.push_back({row[0], row[1], row[3]});
        table.buffer_read.points.push_back({row[0], row[1], row[4] + row[5]});
    }
    for (const auto& row : rows(energy, "linkbitline", 3, 1)) {
        table.link_leakage.points.push_back({row[0], 1, row[1]});
        table.link.points.push_back({row[0], 1, row[2]});
    }
    for (const auto& row : rows(router, "crossbar", 4, 2)) {
        table.crossbar_leakage.points.push_back({row[0] * row[0], row[1], row[2]});
        table.crossbar.points.push_back({row[0], row[1], row[3]});
    }
    return {table, costs("routing"), costs("selection")};
}

void for_each_map(const std::string& path, const std::function<void(const YAML::Node&)>& read) {
    for_each_yaml_map(read_text_file(path), path, read);
}

}  // namespace

Config::Config() {
    for (const auto& [key, text] : defaults) values[key] = {text, key};
}

std::vector<std::string> Config::read(const std::string& path) {
    folder = std::filesystem::path{path}.parent_path();
    const std::vector<std::string> maps{"hubs", "energy", "radiochannels", "channels"};
    std::vector<std::string> known = maps;
    for (const auto& each : defaults) known.emplace_back(each.first);
    std::vector<std::string> unknown;
    std::set<std::string> seen;
    const auto read_entry = [&](const YAML::Node& name, const YAML::Node& value) {
        const std::string key = lower_case(name.Scalar());
        const std::string place = yaml_place(path, name) + ": " + name.Scalar();
        if (!seen.insert(key).second) throw InputError{place + " is given twice; remove one"};
        if (std::ranges::count(known, key) == 0) {
            if (unknown.size() < known.size())
                unknown.push_back(
                    fmt::format("{} is unknown; the nearest is {}", place, nearest(key, known)));
        } else if ((value.IsMap() || value.IsSequence()) && std::ranges::count(maps, key) == 0) {
            throw InputError{place + " takes one value, not a list or a map"};
        } else if (key == "energy") {
            power = power_of(value, path);
        } else {
            values[key] = {key == "hubs" ? clusters_of(value) : value.Scalar(), place};
        }
    };
    for_each_map(path, [&](const YAML::Node& map) {
        for (const auto& entry : map) read_entry(entry.first, entry.second);
    });
    if (seen.empty()) throw InputError{path + ": is empty; write lines of the form key: value"};
    return unknown;
}

void Config::read_power(const std::string& path) {
    power.reset();
    for_each_map(path, [&](const YAML::Node& map) {
        if (!map.IsNull()) power = power_of(child(map, "energy"), path);
    });
    if (!power) throw InputError{path + ": is empty; give it an Energy map"};
}

}  // namespace weft::noxim
