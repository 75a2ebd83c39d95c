#include "testbenches/waveform/follow_spec.hpp"

#include <fmt/format.h>

#include <weft/core/error.hpp>

namespace weft {

Settings follow_settings(FollowSpec& spec) {
    const auto assign = [&spec](const std::string& text) {
        spec.packets.clear();
        for (const std::string& item : split(text, ",")) {
            spec.packets.push_back(parse_integer(item, 0, std::numeric_limits<std::uint64_t>::max()));
        }
        if (spec.packets.size() > FollowSpec::most_packets)
            throw InputError{fmt::format("has more than the limit of {} packets", FollowSpec::most_packets)};
    };
    const auto show = [&spec] { return fmt::to_string(fmt::join(spec.packets, ",")); };
    return {
        {"follow.packets",
         "follow",
         {"packets, such as 0,5,64", assign, show},
         "The packets for a hop log or a diagram. The k-th synthetic packet of node n is n + k * nodes."},
        {"follow.log", "hop-log", field::text(spec.log, "a file name"),
         "Writes each link that their flits cross, as CSV."},
        {"follow.diagram", "diagram", field::text(spec.diagram, "a file name"),
         "Writes their time-space diagram: SVG if the name ends in .svg, or else text."},
    };
}

}  // namespace weft
