#pragma once

#include <nlohmann/json_fwd.hpp>

#include "platforms/cli/text_table.hpp"
#include "platforms/soc/platform_result.hpp"

namespace weft {

/// The result as docs/platforms.md describes it.
nlohmann::ordered_json platform_json(const PlatformResult& result);

/// The console's text, then the verdict, for people to read.
std::string platform_summary(const PlatformResult& result);

TextTable flow_table(const PlatformResult& result);

/// A table for each run of devices with the same figures.
std::vector<TextTable> device_tables(const PlatformResult& result);

/// The JSON Schema of a platform file with these top-level settings.
nlohmann::ordered_json platform_schema(const Settings& settings, const DeviceTypes& types);

}  // namespace weft
