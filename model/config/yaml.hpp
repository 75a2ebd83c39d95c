#pragma once

#include <functional>
#include <string>

#include <weft/config/settings.hpp>

namespace YAML {  // NOLINT(readability-identifier-naming): yaml-cpp's name
class Node;
}

namespace weft {

/// Assigns each value of a YAML document to the setting whose key is its path, below `section` if that is
/// given. A list or map becomes its items joined by commas. Errors name `origin` and the line.
void apply_yaml(const Settings& settings, const std::string& text, const std::string& origin,
                const std::string& section = {});

/// The same for one map of a document.
void apply_yaml_map(const Settings& settings, const YAML::Node& map, const std::string& origin);

/// Calls `read` with each document of `text`, which must be a map or empty. Throws InputError.
void for_each_yaml_map(const std::string& text, const std::string& origin,
                       const std::function<void(const YAML::Node&)>& read);

/// A document with these values, each at the path that its key names.
std::string write_yaml(const std::vector<std::pair<std::string, std::string>>& values);

/// A value as a setting takes it. Throws InputError for a nested list.
std::string yaml_value(const YAML::Node& node);

/// Such as "soc.yaml:14".
std::string yaml_place(const std::string& origin, const YAML::Node& node);

}  // namespace weft
