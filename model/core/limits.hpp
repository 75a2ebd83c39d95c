#pragma once

#include <cstdint>

/// Sizes past which input is refused. docs/limits.md states them for users.
namespace weft::limits {

// Networks.
inline constexpr unsigned nodes = 1U << 16;
inline constexpr unsigned dimensions = 15;
inline constexpr unsigned searched_routers = 1U << 12;  // where distances have no closed form, as in a file
inline constexpr unsigned vcs_per_port = 64;            // a port's virtual channels are one bit mask
inline constexpr unsigned vcs_per_router = 1U << 14;
inline constexpr unsigned buffer_flits = 1U << 14;
inline constexpr std::uint64_t network_buffer_flits = 1U << 27;
inline constexpr unsigned channels = 1U << 18;
inline constexpr std::uint64_t route_entries = 1U << 24;  // routers times nodes, where routes are a table
inline constexpr unsigned flit_bytes = 1024;
inline constexpr double slowest_hertz = 1e6;
inline constexpr double fastest_hertz = 1e11;
inline constexpr unsigned packet_flits = 0xffff;
inline constexpr unsigned stage_cycles = 1000;
inline constexpr unsigned link_cycles = 10'000;

// Workloads.
inline constexpr std::uint64_t run_cycles = 1'000'000'000'000;
inline constexpr unsigned devices = 4096;
inline constexpr unsigned tasks = 1024;
inline constexpr std::uint64_t task_packets = 1U << 22;
inline constexpr unsigned threads = 64;

// Files.
inline constexpr std::uint64_t text_file_bytes = 1U << 22;
inline constexpr std::uint64_t table_file_bytes = 1U << 26;  // routes and traffic, which scripts write
inline constexpr std::uint64_t table_lines = 1U << 22;
inline constexpr std::uint64_t program_bytes = 1U << 30;
inline constexpr unsigned nesting = 32;
inline constexpr std::uint64_t yaml_values = 500'000;   // with each alias counted as all that it stands for
inline constexpr std::uint64_t trace_lines = 1U << 24;  // of transactions, after decompression
inline constexpr unsigned trace_line_bytes = 4096;
inline constexpr std::uint64_t netrace_header_bytes = 1U << 22;

}  // namespace weft::limits
