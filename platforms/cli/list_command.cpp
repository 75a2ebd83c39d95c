#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include <weft/core/error.hpp>
#include <weft/routing/routings.hpp>
#include <weft/topology/topologies.hpp>

#include "platforms/cli/commands.hpp"
#include "platforms/run/run_spec.hpp"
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

Json catalogue() {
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
    for (const Setting& setting : all.all()) {
        settings.push_back({{"name", setting.key},
                            {"option", setting.option.empty() ? "" : "--" + setting.option},
                            {"default", setting.field.show()},
                            {"takes", setting.field.takes},
                            {"help", setting.help}});
    }
    return {{"topologies", topologies},
            {"routings", named(routings)},
            {"patterns", named(pattern_kinds())},
            {"settings", settings}};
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

}  // namespace

int list_command(const Arguments& arguments) {
    const CommandLine line{
        arguments, {}, "Usage: weft list [options]\nLists topologies, routings, patterns and settings."};
    if (line.print_help()) return exit_finished;
    if (!line.operands().empty())
        throw InputError{"unexpected \"" + line.operands().front() + "\"; weft list takes only options"};
    const Json lists = catalogue();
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
