#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace weft::test {

using Arguments = std::vector<std::string>;

struct Outcome {
    int status = 0;  ///< The exit status, or -1 after a signal.
    std::string out;
    std::string err;
};

/// Runs a program, the first of `words`, to its end.
Outcome execute(Arguments words);

/// Runs the weft command.
Outcome weft_command(Arguments arguments);

/// Runs the weft command with --json. Throws unless it exits with `status`.
nlohmann::json weft_json(Arguments arguments, int status = 0);

}  // namespace weft::test
