#include <weft/config/units.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

namespace weft {
namespace {

struct Unit {
    Dimension dimension;
    std::string_view name;
    double scale;
};

// A value is shown in the last unit that does not exceed it.
constexpr std::array<Unit, 32> units{{
    {Dimension::frequency, "Hz", 1},
    {Dimension::frequency, "kHz", 1e3},
    {Dimension::frequency, "MHz", 1e6},
    {Dimension::frequency, "GHz", 1e9},
    {Dimension::size, "bit", 0.125},
    {Dimension::size, "bits", 0.125},
    {Dimension::size, "B", 1},
    {Dimension::size, "KiB", 0x1p10},
    {Dimension::size, "MiB", 0x1p20},
    {Dimension::size, "GiB", 0x1p30},
    {Dimension::size, "TiB", 0x1p40},
    {Dimension::time, "ps", 1e-12},
    {Dimension::time, "ns", 1e-9},
    {Dimension::time, "µs", 1e-6},
    {Dimension::time, "μs", 1e-6},
    {Dimension::time, "us", 1e-6},
    {Dimension::time, "ms", 1e-3},
    {Dimension::time, "s", 1},
    {Dimension::bandwidth, "bit/s", 0.125},
    {Dimension::bandwidth, "B/s", 1},
    {Dimension::bandwidth, "kbit/s", 125},
    {Dimension::bandwidth, "KiB/s", 0x1p10},
    {Dimension::bandwidth, "kB/s", 1e3},
    {Dimension::bandwidth, "Mbit/s", 125e3},
    {Dimension::bandwidth, "MiB/s", 0x1p20},
    {Dimension::bandwidth, "MB/s", 1e6},
    {Dimension::bandwidth, "Gbit/s", 125e6},
    {Dimension::bandwidth, "GiB/s", 0x1p30},
    {Dimension::bandwidth, "GB/s", 1e9},
    {Dimension::bandwidth, "Tbit/s", 125e9},
    {Dimension::bandwidth, "TiB/s", 0x1p40},
    {Dimension::bandwidth, "TB/s", 1e12},
}};

bool spells(std::string_view text, const Unit& unit) {
    // A lone "b" may mean bits or bytes, and "Gb/s" usually means bits.
    return text != "b" && !text.ends_with("b/s") && lower_case(text) == lower_case(unit.name);
}

}  // namespace

double parse_quantity(std::string_view text, Dimension dimension) {
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    const std::string written = trimmed(text.substr(end - text.data()));
    std::vector<std::string_view> names;
    for (const Unit& unit : units) {
        if (unit.dimension != dimension) continue;
        if (error == std::errc{} && std::isfinite(number) && spells(written, unit))
            return number * unit.scale;
        if (unit.name.ends_with("iB") &&
            lower_case(written) == lower_case(fmt::format("{}B", unit.name.front()))) {
            throw InputError{
                fmt::format("\"{}\" may mean a power of ten or of two; write {}", text, unit.name)};
        }
        names.push_back(unit.name);
    }
    throw InputError{
        fmt::format("\"{}\" is not a number with one of the units {}", text, fmt::join(names, ", "))};
}

std::string format_quantity(double value, Dimension dimension) {
    const Unit* best = nullptr;
    for (const Unit& unit : units) {
        if (unit.name.ends_with("bit/s")) continue;
        if (unit.dimension == dimension && (best == nullptr || unit.scale <= value)) best = &unit;
    }
    return fmt::format("{:.15g} {}", value / best->scale, best->name);
}

}  // namespace weft
