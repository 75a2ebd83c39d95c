#include <weft/config/flow_settings.hpp>

#include <fmt/format.h>

#include <weft/config/network_settings.hpp>
#include <weft/core/error.hpp>

namespace weft {
namespace {

Field control_field(FlowControl& control) {
    return field::choice(control, {{"wormhole", FlowControl::wormhole},
                                   {"cut-through", FlowControl::cut_through},
                                   {"store-and-forward", FlowControl::store_and_forward},
                                   {"circuit", FlowControl::circuit},
                                   {"deflection", FlowControl::deflection},
                                   {"minbd", FlowControl::minbd},
                                   {"drop", FlowControl::drop},
                                   {"handshake", FlowControl::handshake}});
}

constexpr unsigned most_entries = 16;

Field plane_field(unsigned& plane) {
    return field::integer(plane, 0, most_entries - 1);
}

template <class Value>
Field list_of(std::vector<Value>& values, Field (*field_of)(Value&), const char* takes) {
    const auto assign = [&values, field_of](const std::string& text) {
        const std::vector<std::string> items =
            trimmed(text).empty() ? std::vector<std::string>{} : split(text, ",");
        if (items.size() > most_entries)
            throw InputError{fmt::format("has more than the limit of {} entries", most_entries)};
        values.resize(items.size());
        for (std::size_t i = 0; i < items.size(); ++i) field_of(values[i]).assign(items[i]);
    };
    const auto show = [&values, field_of] {
        std::string text;
        for (Value value : values) text += (text.empty() ? "" : ", ") + field_of(value).show();
        return text;
    };
    return {takes, assign, show};
}

}  // namespace

Settings flow_settings(FlowSpec& spec) {
    return {
        {"network.flow_control", "flow-control", control_field(spec.control),
         "How packets get buffers and links, and what happens to the loser of a contest."},
        {"network.side_buffer", "", field::integer(spec.side_buffer, 0, 64, "flits"),
         "The side buffer of a minbd router."},
        {"network.circuit_hold", "", field::integer(spec.circuit_hold, 0, 1'000'000'000, "cycles"),
         "How long an idle circuit stays set up, unless another needs one of its links."},
        {"network.throttle.rate", "throttle", field::real(spec.throttle.rate, 0.01, 1),
         "The flits per cycle that a source may send while it finds the network congested."},
        {"network.throttle.threshold", "", field::real(spec.throttle.threshold, 0, 0.99),
         "The share of the last 64 cycles for which a source must have been blocked to be throttled."},
        {"network.planes", "",
         list_of(spec.planes, control_field, "flow controls, such as wormhole, circuit"),
         "Several physical networks side by side, each with its flow control."},
        {"network.class_planes", "", list_of(spec.class_planes, plane_field, "planes, such as 0, 1, 1"),
         "The planes of requests, responses and message channels 0, 1 and so on; by default each has the "
         "next. The last takes all further classes."},
        {"network.congestion_threshold", "", field::real(spec.congestion_threshold, 0, 1),
         "With dyad routing, the share of a neighbour's buffer past which a router routes adaptively."},
    };
}

std::string name_of(FlowControl control) {
    return control_field(control).show();
}

void refuse_ignored(const NetworkSpec& spec, const std::vector<std::string_view>& prefixes) {
    for (const auto& setting : changed_settings(spec)) {
        const auto covers = [&](std::string_view prefix) { return setting.first.starts_with(prefix); };
        if (std::ranges::none_of(prefixes, covers)) continue;
        throw InputError{fmt::format("{} has no effect with {} flow control; leave it out", setting.first,
                                     name_of(spec.flow.control))};
    }
}

}  // namespace weft
