#pragma once

#include <weft/config/network_spec.hpp>
#include <weft/config/settings.hpp>

namespace weft {

/// The settings for clock domains and link widths.
Settings domain_settings(NetworkSpec& spec);

}  // namespace weft
