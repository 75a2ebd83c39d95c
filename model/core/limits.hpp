#pragma once

#include <cstdint>

/// Sizes past which input is refused.
namespace weft::limits {

inline constexpr unsigned nodes = 1U << 16;
inline constexpr unsigned dimensions = 15;
inline constexpr unsigned searched_routers = 1U << 12;  // where distances have no closed form, as in a file
inline constexpr unsigned vcs_per_port = 64;            // a port's virtual channels are one bit mask
inline constexpr unsigned vcs_per_router = 1U << 14;
inline constexpr unsigned buffer_flits = 1U << 14;
inline constexpr std::uint64_t network_buffer_flits = 1U << 27;
inline constexpr unsigned channels = 1U << 18;
inline constexpr unsigned threads = 64;
inline constexpr unsigned flit_bytes = 1024;
inline constexpr double slowest_hertz = 1e6;
inline constexpr double fastest_hertz = 1e11;
inline constexpr unsigned packet_flits = 0xffff;

inline constexpr unsigned stage_cycles = 1000;
inline constexpr unsigned link_cycles = 10'000;
inline constexpr std::uint64_t run_cycles = 1'000'000'000'000;
inline constexpr std::uint64_t text_file_bytes = 1U << 22;

}  // namespace weft::limits
