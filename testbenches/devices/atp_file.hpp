#pragma once

#include "testbenches/devices/profile.hpp"
#include "testbenches/devices/proto_text.hpp"

namespace weft {

/// The profiles of an AMBA Adaptive Traffic Profile file: all, or those of one `master`. Unless the file has
/// a frequency, a cycle takes `period` seconds. Throws InputError.
std::vector<Profile> read_atp_file(const std::string& path, const std::string& master, double period);

// The parts of such a file.
std::uint64_t atp_integer(const ProtoEntry* entry, std::uint64_t usual = 0);
std::uint64_t atp_bytes(const ProtoEntry& entry);
void read_atp_pattern(const ProtoEntry& pattern, Profile& profile);

}  // namespace weft
