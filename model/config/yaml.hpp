#pragma once

#include <string>

#include <weft/config/settings.hpp>

namespace weft {

/// Assigns each value of a YAML document to the setting whose key is its path, below `section` if that is
/// given. A list becomes its items joined by commas. Errors name `origin` and the line.
void apply_yaml(const Settings& settings, const std::string& text, const std::string& origin,
                const std::string& section = {});

}  // namespace weft
