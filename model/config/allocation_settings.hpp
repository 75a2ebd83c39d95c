#pragma once

#include <weft/config/network_spec.hpp>
#include <weft/config/settings.hpp>

namespace weft {

/// A router's allocators, and their refinements.
Settings allocation_settings(RouterSpec& router);

}  // namespace weft
