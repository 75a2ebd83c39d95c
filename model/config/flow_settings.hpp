#pragma once

#include <string>
#include <string_view>

#include <weft/config/network_spec.hpp>
#include <weft/config/settings.hpp>

namespace weft {

Settings flow_settings(FlowSpec& spec);

/// As the user writes it, such as "cut-through".
std::string name_of(FlowControl control);

/// Throws InputError if a setting whose key starts with one of `prefixes` is not at its default, as
/// `spec`'s flow control would ignore it.
void refuse_ignored(const NetworkSpec& spec, const std::vector<std::string_view>& prefixes);

}  // namespace weft
