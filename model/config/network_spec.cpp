#include <weft/config/network_spec.hpp>

namespace weft {

// Out of the header, which users may compile as C++17.
bool AllocatorSpec::operator==(const AllocatorSpec& other) const = default;
bool RefinementSpec::operator==(const RefinementSpec& other) const = default;

}  // namespace weft
