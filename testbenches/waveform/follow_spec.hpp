#pragma once

#include <string>
#include <vector>

#include <weft/config/settings.hpp>

namespace weft {

/// Which packets to follow from link to link, and where to write about them.
struct FollowSpec {
    static constexpr std::size_t most_packets = 26;  // a diagram gives each a letter

    std::vector<std::uint64_t> packets;
    std::string log;
    std::string diagram;

    [[nodiscard]] bool is_used() const { return !packets.empty() || !log.empty() || !diagram.empty(); }
};

Settings follow_settings(FollowSpec& spec);

}  // namespace weft
