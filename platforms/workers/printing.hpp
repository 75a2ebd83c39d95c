#pragma once

#include <nlohmann/json.hpp>

#include "platforms/workers/workers.hpp"

namespace weft {

template <class Value>
nlohmann::ordered_json or_null(const std::optional<Value>& value) {
    return value ? nlohmann::ordered_json(*value) : nlohmann::ordered_json{};
}

/// Prints the document of a command that has done many runs, with what those took under "host".
inline void print_with_tally(nlohmann::ordered_json json, const Workers::Tally& tally) {
    json["host"] = {{"seconds", tally.seconds}, {"simulated", tally.simulated}, {"reused", tally.reused}};
    fmt::print("{}\n", json.dump(2, ' ', false, nlohmann::ordered_json::error_handler_t::replace));
}

/// Standard output stays the same from one time to the next.
inline void print_with_tally(const std::string& text, const Workers::Tally& tally) {
    fmt::print("{}", text);
    std::fflush(stdout);
    fmt::print(stderr, "Simulated {} runs in {:.1f} s{}.\n", tally.simulated, tally.seconds,
               tally.reused == 0 ? "" : fmt::format(", and found {} in the store", tally.reused));
}

}  // namespace weft
