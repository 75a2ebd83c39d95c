#include "testbenches/waveform/waveform_spec.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <weft/core/error.hpp>
#include <weft/core/limits.hpp>

namespace weft {
namespace {

std::vector<RouterId> parse_routers(const std::string& text) {
    std::vector<RouterId> routers;
    for (const std::string& item : split(text, ",")) {
        const auto ends = split(item, "-");
        const auto first = parse_integer(ends.size() > 2 ? item : ends.front(), 0, limits::nodes - 1);
        const auto last = parse_integer(ends.back(), first, limits::nodes - 1);
        for (auto router = first; router <= last; ++router) routers.push_back(static_cast<RouterId>(router));
        if (routers.size() > limits::nodes) throw InputError{"lists more routers than a network can have"};
    }
    return routers;
}

}  // namespace

Settings waveform_settings(WaveformSpec& spec) {
    const Field routers{"routers, such as 0,1,8-11",
                        [&spec](const std::string& text) { spec.routers = parse_routers(text); },
                        [&spec] { return fmt::format("{}", fmt::join(spec.routers, ",")); }};
    return {
        {"waveform.file", "vcd", field::text(spec.file, "a file name"),
         "Writes a VCD waveform, and a GTKWave save file beside it."},
        {"waveform.routers", "vcd-routers", routers,
         "The routers to show, with their links and interfaces; by default all."},
        {"waveform.from", "vcd-from", field::integer(spec.from, 0, limits::run_cycles, "cycles"),
         "The first cycle of the waveform."},
        {"waveform.to", "vcd-to", field::integer(spec.to, 1, limits::run_cycles, "cycles"),
         "The cycle at which the waveform ends; by default the run's last."},
    };
}

}  // namespace weft
