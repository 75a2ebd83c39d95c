#pragma once

#include <memory>
#include <streambuf>
#include <string>
#include <string_view>

namespace weft {

inline constexpr std::string_view compressed_extensions = ".bz2, .gz or .zst";

/// Opens a file and decompresses it as its extension says, or throws InputError. Reading throws
/// std::ios_base::failure where the compressed stream is corrupt or cut off.
std::unique_ptr<std::streambuf> open_decompressed(const std::string& path);

}  // namespace weft
