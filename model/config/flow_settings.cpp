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
                                   {"drop", FlowControl::drop}});
}

}  // namespace

Settings flow_settings(FlowSpec& spec) {
    return {
        {"network.flow_control", "flow-control", control_field(spec.control),
         "How packets get buffers and links, and what happens to the loser of a contest."},
    };
}

std::string name_of(FlowControl control) {
    return control_field(control).show();
}

void refuse_ignored(NetworkSpec spec, std::initializer_list<std::string_view> prefixes) {
    NetworkSpec defaults;
    const Settings given = network_settings(spec);
    const Settings usual = network_settings(defaults);
    for (std::size_t i = 0; i < given.all().size(); ++i) {
        const Setting& setting = given.all()[i];
        const auto covers = [&](std::string_view prefix) { return setting.key.starts_with(prefix); };
        if (std::ranges::none_of(prefixes, covers) || setting.field.show() == usual.all()[i].field.show())
            continue;
        throw InputError{fmt::format("{} has no effect with {} flow control; leave it out", setting.key,
                                     name_of(spec.flow.control))};
    }
}

}  // namespace weft
