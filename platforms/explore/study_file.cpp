#include <map>

#include <weft/config/yaml.hpp>
#include <weft/core/error.hpp>

#include "platforms/explore/study_yaml.hpp"
#include "platforms/run/platform_yaml.hpp"
#include "platforms/workers/workers.hpp"

namespace weft {
namespace {

namespace fs = std::filesystem;
using Entry = StudyYaml::Entry;

void read_platform(const std::string& name, Study& study) {
    const fs::path path = study.folder / name;
    // One spelling, wherever the command is given, so that stored runs are found.
    study.platform_file = fs::weakly_canonical(path.parent_path()) / path.filename();
    read_platform_file(study.platform_file, study.base);
    make_paths_absolute(study.base, study.folder);
}

std::size_t add_measure(const std::string& name, Study& study) {
    Measure measure = measure_named(name, study.spec_of(study.size()));
    std::vector<Measure>& all = study.measures;
    const std::size_t index = std::ranges::find(all, measure.name, &Measure::name) - all.begin();
    if (index == all.size()) all.push_back(std::move(measure));
    return index;
}

void read_objectives(const std::string& list, Study& study) {
    for (const std::string& name : split(list, ",")) {
        if (add_measure(name, study) != study.objectives++)
            throw InputError{name + " is given twice; remove one"};
    }
}

void read_constraint(const Entry& entry, Study& study) {
    const std::string limit = StudyYaml::text_of(entry);
    at_place(entry.place, [&] {
        const std::size_t index = add_measure(entry.key, study);
        study.constraints.push_back({index, study.measures[index].parse(limit)});
    });
}

/// The designs would carry the labels of values that they did not run with.
void refuse_overridden_choices(const Study& study) {
    for (const Assignment& option : study.overrides) {
        for (const StudyChoice& choice : study.choices) {
            if (!choice.keys.contains(lower_case(option.key))) continue;
            throw InputError{
                fmt::format("{}: the choice \"{}\" sets {}, which an option would override; leave out either",
                            study.file, choice.name, option.key)};
        }
    }
}

void read_document(const YAML::Node& document, Study& study) {
    const std::vector<std::string> names{"format",     "platform",    "set",   "choices",
                                         "objectives", "constraints", "margin"};
    StudyYaml yaml{study.file};
    std::map<std::string, Entry> parts;
    for (const Entry& entry : yaml.entries(document)) {
        const std::size_t index =
            at_place(entry.place, [&] { return index_of_name(entry.key, names, "key of a study"); });
        if (!entry.value.IsNull()) parts.emplace(names[index], entry);
    }
    const auto with_text = [&](const char* name, auto read) {
        if (!parts.contains(name)) return;
        const std::string text = StudyYaml::text_of(parts.at(name));
        at_place(parts.at(name).place, [&] { read(text); });
    };
    const auto section = [&](const char* name) {
        return parts.contains(name) ? parts.at(name).value : YAML::Node{};
    };

    with_text("format", [](auto& text) { parse_integer(text, 1, 1); });
    with_text("margin", [&](auto& text) { study.margin = parse_real(text, 0, 1); });
    with_text("platform", [&](auto& text) { read_platform(text, study); });
    assign(yaml.assignments_in(section("set")), study.folder, study.base);
    at_place(study.file, [&] { refuse_output_files(study.base); });
    read_choices(yaml, section("choices"), study);
    refuse_overridden_choices(study);
    with_text("objectives", [&](auto& text) { read_objectives(text, study); });
    if (study.objectives == 0) read_objectives("latency, throughput, energy, area", study);
    for (const Entry& entry : yaml.entries(section("constraints"))) read_constraint(entry, study);
}

}  // namespace

Study read_study(const std::string& path, const Assignments& overrides) {
    std::ranges::for_each(overrides, refuse_timing);
    const std::string text = read_text_file(path);
    Study study;
    study.file = path;
    study.folder = fs::canonical(fs::absolute(path).parent_path());
    study.overrides = overrides;
    for_each_yaml_map(text, path, [&](const YAML::Node& document) {
        if (document.IsNull()) return;
        if (study.objectives != 0)
            throw InputError{yaml_place(path, document) + ": a second study; give each a file"};
        read_document(document, study);
    });
    if (study.choices.empty())
        throw InputError{path + ": has no choices; add some, as in choices: {vcs: [2, 4]}"};
    refuse_output_files(study.spec_of(study.size()));
    return study;
}

}  // namespace weft
