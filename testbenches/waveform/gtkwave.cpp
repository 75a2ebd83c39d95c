#include "testbenches/waveform/gtkwave.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace weft {
namespace {

// GTKWave's trace flags.
constexpr unsigned blank = 0x200;
constexpr unsigned closed = 0x400000;
constexpr unsigned group_begin = 0x800000;
constexpr unsigned group_end = 0x1000000;
constexpr unsigned collapsed = 0x1000;

unsigned flags_of(FabricProbe::Radix radix) {
    constexpr unsigned right_justified = 0x20;
    if (radix == FabricProbe::Radix::letter) return right_justified | 0x800;
    return right_justified | (radix == FabricProbe::Radix::decimal ? 0x4 : 0x8);
}

}  // namespace

std::string gtkwave_layout(const std::string& vcd, const std::vector<FabricProbe::Signal>& signals,
                           const sc_core::sc_time& start, const sc_core::sc_time& period) {
    // The zoom is a negative power of two; this one gives a cycle about 40 pixels.
    const double zoom = -std::log2(5 * period.to_double());
    std::string text =
        fmt::format("[dumpfile] \"{}\"\n[timestart] {}\n*{:.6f} -1\n", vcd, start.value(), zoom);
    for (auto first = signals.begin(); first != signals.end();) {
        const auto last =
            std::find_if(first, signals.end(), [&](auto& each) { return each.scope != first->scope; });
        const std::string title = first->scope.substr(first->scope.rfind('.') + 1);
        const bool is_open = first == signals.begin();
        text += fmt::format("@{:x}\n-{}\n", blank | group_begin | (is_open ? 0 : closed), title);
        for (; first != last; ++first) {
            const std::string bits = first->width > 1 ? fmt::format("[{}:0]", first->width - 1) : "";
            text += fmt::format("@{:x}\nSystemC.{}.{}{}\n", flags_of(first->radix), first->scope, first->name,
                                bits);
        }
        text += fmt::format("@{:x}\n-{}\n", blank | group_end | (is_open ? 0 : closed | collapsed), title);
    }
    return text;
}

}  // namespace weft
