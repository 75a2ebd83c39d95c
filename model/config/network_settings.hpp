#pragma once

#include <weft/config/network_spec.hpp>
#include <weft/config/settings.hpp>

namespace weft {

Settings network_settings(NetworkSpec& spec);

}  // namespace weft
