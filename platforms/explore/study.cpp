#include "platforms/explore/study.hpp"

#include "platforms/run/platform_yaml.hpp"

namespace weft {

std::size_t Study::size() const {
    std::size_t designs = 1;
    for (const StudyChoice& choice : choices) designs *= choice.options.size();
    return designs;
}

std::vector<std::string> Study::files() const {
    std::vector<std::string> all = input_files(spec_of(size()));
    all.insert(all.end(), {file, platform_file});
    for (const StudyChoice& choice : choices) {
        for (const StudyChoice::Option& option : choice.options) {
            RunSpec spec = base;
            assign(option.assignments, folder, spec);
            std::ranges::copy(input_files(spec), std::back_inserter(all));
        }
    }
    return all;
}

std::vector<const StudyChoice::Option*> Study::options_of(std::size_t design) const {
    std::vector<const StudyChoice::Option*> options(choices.size());
    for (std::size_t i = choices.size(); i-- > 0; design /= choices[i].options.size())
        options[i] = &choices[i].options[design % choices[i].options.size()];
    return options;
}

RunSpec Study::spec_of(std::size_t design) const {
    Assignments chosen;
    if (design != size()) {
        for (const StudyChoice::Option* option : options_of(design))
            chosen.insert(chosen.end(), option->assignments.begin(), option->assignments.end());
    }
    RunSpec spec = base;
    assign(chosen, folder, spec);
    assign(overrides, std::filesystem::current_path(), spec);
    spec.network.timing = Timing::cycle;
    return spec;
}

}  // namespace weft
