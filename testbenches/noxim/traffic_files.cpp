#include "testbenches/noxim/traffic_files.hpp"

#include <fmt/format.h>

#include <weft/core/error.hpp>
#include <weft/core/limits.hpp>
#include <weft/core/lines.hpp>

namespace weft::noxim {
namespace {

using Words = std::vector<std::string>;

/// Passes on the lines that begin with a number. Noxim takes any other for a comment or a heading.
void for_each_entry(const std::string& path, const std::function<void(const Words&)>& read) {
    if (path.empty()) throw InputError{"noxim.file: has no value; name the file of this traffic"};
    bool any = false;
    for_each_line(read_table_file(path), path, [&](std::string_view line) {
        const Words words = words_of(line, "#%");
        if (words.empty()) return;
        const std::size_t sign = words.front().find_first_of("+-") == 0 ? 1 : 0;
        if (words.front().find_first_of("0123456789") != sign) return;
        read(words);
        any = true;
    });
    if (!any) throw InputError{path + ": holds no traffic; write lines that begin SOURCE DESTINATION"};
}

NodeId node_of(const std::string& word, const std::string& role, NodeId nodes) {
    return at_place(role, [&] { return static_cast<NodeId>(parse_integer(word, 0, nodes - 1)); });
}

Flow flow_of(const Words& words, const BenchSpec& spec, NodeId nodes) {
    constexpr std::size_t columns = 7;
    if (words.size() < 2 || words.size() > columns)
        throw InputError{
            "write SOURCE DESTINATION [PIR [POR [T_ON [T_OFF [T_PERIOD]]]]], with spaces between"};
    // A value out of range, usually -1, asks for the default.
    const auto chance = [&](std::size_t column, double usual) {
        const double value = column < words.size() ? parse_real(words[column], -1e9, 1e9) : -1;
        return value >= 0 && value <= 1 ? value : usual;
    };
    const auto time = [&](std::size_t column) -> std::optional<Cycle> {
        if (column >= words.size() || parse_real(words[column], -1e18, 1e18) < 0) return std::nullopt;
        return parse_integer(words[column], 0, limits::run_cycles);
    };
    const double rate = chance(2, spec.rate);
    const Cycle on = time(4).value_or(0);
    const Cycle whole_run = spec.reset + spec.cycles;
    const Cycle off = time(5).value_or(whole_run);
    const Cycle period = time(6).value_or(0);
    if ((time(5) && off <= on) || (period != 0 && period <= off))
        throw InputError{"the times must rise: T_ON < T_OFF < T_PERIOD"};
    return {node_of(words[0], "source", nodes),
            node_of(words[1], "destination", nodes),
            rate,
            chance(3, rate),
            on + 1,
            off,
            period != 0 ? period : whole_run};
}

}  // namespace

std::vector<Flow> read_traffic_table(const BenchSpec& spec, NodeId nodes) {
    std::vector<Flow> flows;
    for_each_entry(spec.file, [&](const Words& words) { flows.push_back(flow_of(words, spec, nodes)); });
    return flows;
}

std::vector<ListedPacket> read_hardcoded_traffic(const BenchSpec& spec, NodeId nodes) {
    std::vector<ListedPacket> packets;
    Cycle cycle = 0;
    for_each_entry(spec.file, [&](const Words& words) {
        if (words.front() == "-1") {
            ++cycle;
            return;
        }
        if (words.size() != 2) throw InputError{"write SOURCE DESTINATION, or -1 to end a cycle"};
        packets.push_back(
            {cycle, node_of(words[0], "source", nodes), node_of(words[1], "destination", nodes)});
    });
    return packets;
}

std::vector<std::pair<NodeId, NodeId>> listed_pairs(const BenchSpec& spec, NodeId nodes) {
    std::vector<std::pair<NodeId, NodeId>> pairs;
    if (spec.traffic == Traffic::table) {
        for (const Flow& flow : read_traffic_table(spec, nodes))
            pairs.emplace_back(flow.source, *flow.destination);
    } else if (spec.traffic == Traffic::hardcoded) {
        for (const ListedPacket& packet : read_hardcoded_traffic(spec, nodes))
            pairs.emplace_back(packet.source, packet.destination);
    }
    return pairs;
}

}  // namespace weft::noxim
