#pragma once

#include <yaml-cpp/yaml.h>

#include "platforms/explore/study.hpp"

namespace weft {

/// Walks the YAML of a study. Members throw InputError, which names the line.
class StudyYaml {
public:
    struct Entry {
        std::string key;  ///< With the sections above it, as in "network.vcs".
        YAML::Node value;
        std::string place;
    };

    explicit StudyYaml(std::string file) : file_{std::move(file)} {}

    std::vector<Entry> entries(const YAML::Node& map, const std::string& section = {});

    /// Each item of a list, under the list's key.
    std::vector<Entry> items(const Entry& list);

    /// The settings in a map, whose keys may be nested or dotted.
    Assignments assignments_in(const YAML::Node& map, const std::string& section = {});

    static std::string text_of(const Entry& entry);
    static Assignment assignment_of(const Entry& entry);

    /// Whether settings lie below this key.
    static bool is_section(const std::string& key);

private:
    std::string count_and_place(const YAML::Node& node);

    std::string file_;
    std::size_t values_ = 0;
};

void refuse_timing(const Assignment& assignment);

/// Adds the `choices` section to a study whose base is complete.
void read_choices(StudyYaml& yaml, const YAML::Node& map, Study& study, const std::string& section = {});

}  // namespace weft
