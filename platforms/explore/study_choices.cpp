#include <weft/core/error.hpp>
#include <weft/topology/topologies.hpp>

#include "platforms/explore/study_yaml.hpp"
#include "platforms/workers/workers.hpp"

namespace weft {
namespace {

/// A value that is wrong by itself is the file's fault. One that is wrong beside others rules out a design.
void try_out(const StudyChoice::Option& option, const Study& study) {
    RunSpec spec = study.base;
    assign(option.assignments, study.folder, spec);
    for (const Assignment& each : option.assignments) {
        at_place(each.place, [&] { refuse_output_files(spec); });
        if (lower_case(each.key) != "network.topology") continue;
        NetworkSpec alone;
        alone.topology = spec.network.topology;
        try {
            make_topology(alone);
        } catch (const InputError& error) {
            throw InputError{fmt::format("{}: {} (in a list, a value with a comma needs quotes)", each.place,
                                         error.what())};
        }
    }
}

void refuse_second_choice(const Assignment& assignment, const Study& study) {
    for (const StudyChoice& choice : study.choices) {
        if (choice.keys.contains(lower_case(assignment.key)))
            throw InputError{
                fmt::format("{}: {} is in two choices; remove one", assignment.place, assignment.key)};
    }
}

std::vector<StudyChoice::Option> options_in(StudyYaml& yaml, const StudyYaml::Entry& entry) {
    std::vector<StudyChoice::Option> options;
    if (entry.value.IsMap()) {
        for (const StudyYaml::Entry& named : yaml.entries(entry.value))
            options.push_back({named.key, yaml.assignments_in(named.value)});
    } else if (entry.value.IsSequence()) {
        for (const StudyYaml::Entry& item : yaml.items(entry))
            options.push_back({StudyYaml::text_of(item), {StudyYaml::assignment_of(item)}});
    }
    if (!options.empty()) return options;
    throw InputError{fmt::format("{}: {} needs a list of values, as in [2, 4]", entry.place, entry.key)};
}

}  // namespace

void read_choices(StudyYaml& yaml, const YAML::Node& map, Study& study, const std::string& section) {
    for (const StudyYaml::Entry& entry : yaml.entries(map, section)) {
        if (entry.value.IsMap() && StudyYaml::is_section(entry.key)) {
            read_choices(yaml, entry.value, study, entry.key);
            continue;
        }
        StudyChoice choice{entry.key, options_in(yaml, entry)};
        if (study.size() * choice.options.size() > Study::most_designs) {
            throw InputError{
                fmt::format("{}: this makes more than the limit of {} designs; offer fewer choices",
                            entry.place, Study::most_designs)};
        }
        for (const StudyChoice::Option& option : choice.options) {
            for (const Assignment& each : option.assignments) {
                refuse_second_choice(each, study);
                choice.keys.insert(lower_case(each.key));
            }
            try_out(option, study);
        }
        study.choices.push_back(std::move(choice));
    }
}

}  // namespace weft
