#pragma once

#include <weft/config/network_spec.hpp>
#include <weft/config/settings.hpp>

namespace weft {

Settings network_settings(NetworkSpec& spec);

/// The key and value of each setting that differs from its default.
std::vector<std::pair<std::string, std::string>> changed_settings(NetworkSpec spec);

}  // namespace weft
