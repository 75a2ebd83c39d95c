#include "platforms/explore/study_yaml.hpp"

#include <fmt/format.h>

#include <set>

#include <weft/config/yaml.hpp>
#include <weft/core/error.hpp>

namespace weft {

std::vector<StudyYaml::Entry> StudyYaml::entries(const YAML::Node& map, const std::string& section) {
    constexpr int deepest = 4;
    if (!map.IsMap() && !map.IsNull())
        throw InputError{yaml_place(file_, map) + ": expected lines of the form key: value"};
    std::vector<Entry> all;
    std::set<std::string> seen;
    for (const auto& entry : map) {
        const std::string place = count_and_place(entry.first);
        const std::string& name = entry.first.Scalar();
        const std::string key = section.empty() ? name : fmt::format("{}.{}", section, name);
        if (name.empty()) throw InputError{place + ": a value has no key; give it a name"};
        if (std::ranges::count(section, '.') > deepest)
            throw InputError{place + ": no setting lies this deep"};
        if (!seen.insert(lower_case(name)).second)
            throw InputError{fmt::format("{}: {} is given twice; remove one", place, key)};
        all.push_back({key, entry.second, place});
    }
    return all;
}

std::vector<StudyYaml::Entry> StudyYaml::items(const Entry& list) {
    std::vector<Entry> all;
    for (const YAML::Node& item : list.value) all.push_back({list.key, item, count_and_place(item)});
    return all;
}

Assignments StudyYaml::assignments_in(const YAML::Node& map, const std::string& section) {
    Assignments all;
    for (const Entry& entry : entries(map, section)) {
        if (entry.value.IsMap() && is_section(entry.key)) {
            std::ranges::copy(assignments_in(entry.value, entry.key), std::back_inserter(all));
        } else {
            all.push_back(assignment_of(entry));
        }
    }
    return all;
}

std::string StudyYaml::text_of(const Entry& entry) {
    return at_place(entry.place, [&] { return trimmed(yaml_value(entry.value)); });
}

Assignment StudyYaml::assignment_of(const Entry& entry) {
    Assignment assignment{key_for(entry.key), text_of(entry), entry.place};
    refuse_timing(assignment);
    return assignment;
}

bool StudyYaml::is_section(const std::string& key) {
    RunSpec spec;
    const Settings settings = run_settings(spec);
    const std::string prefix = lower_case(key) + ".";
    return std::ranges::any_of(settings.all(), [&](const Setting& each) {
        return each.key.starts_with(prefix) ||
               (each.field.assign_below && prefix.starts_with(each.key + "."));
    });
}

/// Aliases may repeat a part many times over, so each visit counts.
std::string StudyYaml::count_and_place(const YAML::Node& node) {
    constexpr std::size_t most_values = 10'000;
    if (++values_ <= most_values) return yaml_place(file_, node);
    throw InputError{
        fmt::format("{}: more than the limit of {} values", yaml_place(file_, node), most_values)};
}

void refuse_timing(const Assignment& assignment) {
    if (lower_case(assignment.key) != "network.timing") return;
    throw InputError{assignment.place + ": a study chooses the timing of each run itself; leave it out"};
}

}  // namespace weft
