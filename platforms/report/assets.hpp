#pragma once

namespace weft::report {

/// The files that CMake embeds in the command.
struct Assets {
    const char* version;
    const char* page;
    const char* style;
    const char* script;
    const char* chart_library;  ///< Empty if the build found none.
};

Assets assets();

}  // namespace weft::report
