#include <weft/config/domain_settings.hpp>

#include <fmt/format.h>

#include <weft/core/error.hpp>
#include <weft/core/limits.hpp>

namespace weft {
namespace {

Field clock(double& hertz) {
    return field::frequency(hertz, limits::slowest_hertz, limits::fastest_hertz);
}

Field width(unsigned& bytes) {
    return field::bytes(bytes, 1, limits::flit_bytes);
}

Field latency(unsigned& cycles) {
    return field::integer(cycles, 1, limits::link_cycles);
}

/// Reads and shows lists such as "0-3: 500 MHz, 7: 2 GHz".
template <class Value>
Field by_part(std::vector<PartValue<Value>>& values, Field (*field_of)(Value&), const std::string& example) {
    const auto assign = [&values, field_of, example](const std::string& text) {
        std::vector<PartValue<Value>> parsed;
        for (const std::string& item : split(text, ",")) {
            const auto sides = split(item, ":=");
            const auto ends = split(sides.front(), "-");
            if (sides.size() != 2 || ends.size() > 2) {
                throw InputError{fmt::format(R"("{}" is not of the form "{}")", item, example)};
            }
            const auto index = [](const std::string& end) {
                return static_cast<unsigned>(parse_integer(end, 0, ~0U));
            };
            parsed.push_back({index(ends.front()), index(ends.back()), {}});
            field_of(parsed.back().value).assign(sides.back());
        }
        values = std::move(parsed);
    };
    const auto show = [&values, field_of] {
        std::string text;
        for (auto each : values) {
            text += fmt::format("{}{}-{}: {}", text.empty() ? "" : ", ", each.first, each.last,
                                field_of(each.value).show());
        }
        return text;
    };
    return {fmt::format("pairs, such as {}", example), assign, show};
}

}  // namespace

Settings domain_settings(NetworkSpec& spec) {
    Field all_widths = width(spec.link_width_bytes);
    all_widths.show = [&spec] {
        return spec.link_width_bytes == 0 ? "" : width(spec.link_width_bytes).show();
    };
    return {
        {"network.clock", "clock", clock(spec.clock_hertz), "The network's clock. Results count its cycles."},
        {"network.domains.routers", "", by_part(spec.domains.routers, clock, "0-7: 500 MHz"),
         "Routers that have another clock."},
        {"network.domains.nodes", "", by_part(spec.domains.nodes, clock, "3: 2 GHz"),
         "Nodes whose interface has another clock than its router."},
        {"network.domains.links", "", by_part(spec.domains.links, clock, "3-4: 250 MHz"),
         "Links, by their two routers, that have another clock than the router at their start."},
        {"network.domains.synchronizer", "",
         field::integer(spec.domains.synchronizer, 1, limits::stage_cycles, "cycles"),
         "The delay at each change of clock, on the new clock."},
        {"network.link_width", "", all_widths,
         "The width of links between routers; by default a whole flit."},
        {"network.link_widths", "", by_part(spec.link_widths, width, "3-4: 4 B"),
         "Links, by their two routers, that have another width."},
        {"network.link_latencies", "", by_part(spec.link_latencies, latency, "3-4: 2"),
         "Links, by their two routers, that take another number of cycles."},
        {"network.terminal_latencies", "", by_part(spec.terminal_latencies, latency, "0-3: 2"),
         "Nodes whose links take another number of cycles."},
    };
}

}  // namespace weft
