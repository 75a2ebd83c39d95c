#pragma once

#include <weft/config/network_spec.hpp>
#include <weft/config/settings.hpp>

namespace weft {

/// Back-pressure, shared buffers and link errors.
Settings link_settings(LinkSpec& links);

/// Where a router keeps its flits, and how fast its switch is.
Settings organization_settings(RouterSpec& router);

}  // namespace weft
