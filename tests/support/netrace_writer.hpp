#pragma once

#include <string>
#include <vector>

#include "testbenches/trace/netrace_reader.hpp"

namespace weft::test {

/// An uncompressed trace named "test", with notes and one region. A packet has 8 or 72 bytes.
std::string netrace_bytes(unsigned nodes, const std::vector<TracePacket>& packets);

/// Compresses `bytes` as the extension of `path` says.
std::string compress_for(const std::string& path, const std::string& bytes);

/// Writes a trace, compressed as its extension says, and returns `path`.
std::string write_netrace(const std::string& path, unsigned nodes, const std::vector<TracePacket>& packets);

}  // namespace weft::test
