#include "testbenches/traffic/classes_spec.hpp"

#include <weft/core/error.hpp>
#include <weft/core/limits.hpp>

namespace weft {

Settings class_settings(ClassesSpec& spec, std::size_t index) {
    const std::string section = "classes." + std::to_string(index) + ".";
    ClassRole& role = spec.roles[index];
    const auto size = [](unsigned& flits) { return field::integer(flits, 1, limits::packet_flits, "flits"); };
    constexpr unsigned highest_priority = 1'000'000'000;
    Settings settings{
        {section + "priority", "", field::integer(role.priority, 0, highest_priority), ""},
        {section + "replies", "", field::flag(role.replies), ""},
        {section + "write_share", "", field::real(role.write_share, 0, 1), ""},
        {section + "write_flits", "", size(role.write_flits), ""},
        {section + "read_reply_flits", "", size(role.read_reply_flits), ""},
        {section + "write_reply_flits", "", size(role.write_reply_flits), ""},
        {section + "replies_in_batch", "", field::flag(role.replies_in_batch), ""},
        {section + "by_sequence", "", field::flag(role.by_sequence), ""},
        {section + "source_queueing", "", field::flag(role.source_queueing), ""},
        {section + "measured", "", field::flag(role.measured), ""},
    };
    if (index == 0) return settings;
    const Settings traffic = traffic_settings(spec.further[index - 1]);
    for (const Setting& setting : traffic.all())
        settings += {{section + setting.key.substr(setting.key.find('.') + 1), "", setting.field, ""}};
    return settings;
}

Settings classes_settings(ClassesSpec& spec) {
    Field section{
        "a section for each class, from 0",
        [](const std::string&) { throw InputError{"is a section; give it classes such as 1: {rate: 0.1}"}; },
        [] { return std::string{}; }};
    section.assign_below = [&spec](const std::string& key, const std::string& value, const std::string&) {
        const std::size_t index = parse_integer(split(key, ".").front(), 0, ClassesSpec::most - 1);
        spec.resize(std::max(spec.roles.size(), index + 1));
        if (!key.ends_with('.')) class_settings(spec, index).assign("classes." + key, value);
    };
    return {
        {"classes", "", section,
         "With periods, further classes of traffic, priorities and replies; docs/booksim.md has the keys."}};
}

}  // namespace weft
