#pragma once

#include <string>

#include <weft/config/settings.hpp>

namespace weft {

struct TraceSpec {
    std::string file;
    bool dependencies = true;
};

inline Settings trace_settings(TraceSpec& spec) {
    return {
        {"trace.file", "trace", field::text(spec.file, "a Netrace file: plain, .bz2, .gz or .zst"),
         "Replays this trace in place of synthetic traffic."},
        {"trace.dependencies", "", field::flag(spec.dependencies),
         "Whether a packet waits for those that it depends on."},
    };
}

}  // namespace weft
