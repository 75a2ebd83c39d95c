#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include <weft/core/error.hpp>
#include <weft/routing/routings.hpp>
#include <weft/topology/topologies.hpp>

#include "platforms/cli/commands.hpp"
#include "platforms/run/run_spec.hpp"
#include "platforms/soc/platform_output.hpp"
#include "testbenches/traffic/patterns.hpp"

namespace weft {
namespace {

using Json = nlohmann::ordered_json;

template <class Kinds>
Json named(const Kinds& kinds) {
    Json list;
    for (const auto& kind : kinds) list.push_back({{"name", kind.name}, {"help", kind.help}});
    return list;
}

Json described(const Setting& setting, const std::string& column, const std::string& cell) {
    return {{"name", setting.key},
            {column, cell},
            {"default", setting.field.show()},
            {"takes", setting.field.takes},
            {"help", setting.help}};
}

Json device_keys(const DeviceTypes& types) {
    Json keys;
    const auto add = [&](const Settings& settings, const std::string& type) {
        for (const Setting& setting : settings.all()) keys.push_back(described(setting, "type", type));
    };
    CommonSpec common;
    add(common_settings(common), "any");
    for (const DeviceType& type : types) add(type.make_spec()->settings(), type.name);
    return keys;
}

Json catalogue(const DeviceTypes& types) {
    Json topologies;
    std::vector<RoutingKind> routings{routing_kinds().begin(), routing_kinds().end()};
    for (const TopologyKind& kind : topology_kinds()) {
        topologies.push_back({{"name", kind.name}, {"example", kind.example}, {"help", kind.help}});
        for (const RoutingKind& own : kind.routings) {
            if (std::ranges::count(routings, own.name, &RoutingKind::name) == 0) routings.push_back(own);
        }
    }
    RunSpec defaults;
    const Settings all = run_settings(defaults);
    Json settings;
    for (const Setting& setting : all.all())
        settings.push_back(described(setting, "option", setting.option.empty() ? "" : "--" + setting.option));
    return {{"topologies", topologies}, {"routings", named(routings)}, {"patterns", named(pattern_kinds())},
            {"devices", named(types)},  {"settings", settings},        {"keys", device_keys(types)}};
}

/// A Markdown table, which reads well in a terminal too, and is the reference page as it stands.
void print_table(const std::string& title, const Json& rows) {
    Json header;
    Json rule;
    for (const auto& [column, value] : rows.front().items()) {
        header[column] = column;
        rule[column] = "---";
    }
    const auto print_row = [&](const Json& row) {
        for (const auto& [column, cell] : row.items()) {
            std::size_t width = column.size();
            for (const Json& each : rows) width = std::max(width, each[column].get<std::string>().size());
            fmt::print("| {:<{}} ", cell.get<std::string>(),
                       column == "help" || column == "takes" ? 0 : width);
        }
        fmt::print("|\n");
    };
    fmt::print("\n## {}{}\n\n", static_cast<char>(std::toupper(title.front())), title.substr(1));
    print_row(header);
    print_row(rule);
    for (const Json& row : rows) print_row(row);
}

DeviceTypes types_named_by(const CommandLine& line) {
    if (line.operands().size() > 1)
        throw InputError{"unexpected \"" + line.operands()[1] + "\"; give at most one platform file"};
    RunSpec spec;
    if (!line.operands().empty()) read_platform_file(line.operands().front(), spec);
    return device_types_for(spec.platform);
}

}  // namespace

int schema_command(const Arguments& arguments) {
    const CommandLine line{arguments,
                           {},
                           "Usage: weft schema [PLATFORM.yaml]\nPrints the JSON Schema of platform files.\n"
                           "A platform file adds the device types of its libraries."};
    if (line.print_help()) return exit_finished;
    RunSpec defaults;
    fmt::print("{}\n", platform_schema(file_settings(defaults), types_named_by(line)).dump(1));
    return exit_finished;
}

int list_command(const Arguments& arguments) {
    const CommandLine line{
        arguments,
        {},
        "Usage: weft list [PLATFORM.yaml] [options]\n"
        "Lists topologies, routings, patterns, device types with their keys, and settings.\n"
        "A platform file adds the device types of its libraries."};
    if (line.print_help()) return exit_finished;
    const Json lists = catalogue(types_named_by(line));
    if (line.json()) {
        Json document{{"format", 1}};
        document.update(lists);
        fmt::print("{}\n", document.dump(2));
    } else {
        fmt::print("# Reference\n\nThis is the output of `weft list`.\n");
        for (const auto& [title, rows] : lists.items()) print_table(title, rows);
    }
    return exit_finished;
}

}  // namespace weft
