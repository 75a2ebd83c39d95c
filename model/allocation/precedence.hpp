#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace weft {

/// Adds to each request's rank the number of requests that come before it. The lowest `precedence_of` is
/// first, and equals are left to the round robin. `scratch` is working space.
template <class Request, class PrecedenceOf>
void rank_by_precedence(std::span<Request> requests, PrecedenceOf precedence_of,
                        std::vector<std::int64_t>& scratch) {
    if (requests.size() < 2) return;
    // A rank that is already set, that of speculation, counts above all this.
    constexpr unsigned given_rank_shift = 15;
    scratch.clear();
    for (const Request& request : requests) scratch.push_back(precedence_of(request));
    std::ranges::sort(scratch);
    for (Request& request : requests) {
        const auto ahead = std::ranges::lower_bound(scratch, precedence_of(request)) - scratch.begin();
        request.rank = static_cast<std::uint16_t>((request.rank << given_rank_shift) + ahead);
    }
}

}  // namespace weft
