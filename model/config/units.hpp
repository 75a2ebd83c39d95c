#pragma once

#include <string>
#include <string_view>

namespace weft {

enum class Dimension { frequency, size, time, bandwidth };

/// Reads a number with a unit, such as "1.5 GHz" or "16 B", as hertz, bytes, seconds or bytes per second.
/// Throws InputError.
double parse_quantity(std::string_view text, Dimension dimension);

/// The reverse of parse_quantity().
std::string format_quantity(double value, Dimension dimension);

}  // namespace weft
