#pragma once

#include <string>
#include <vector>

#include "platforms/booksim/keys.hpp"
#include "platforms/run/run_spec.hpp"

namespace weft {

struct BooksimRun {
    RunSpec spec;
    std::vector<std::string> patterns;  ///< By class, as written.
    bool csv = false;                   ///< Whether the report has `results:` lines.
    std::vector<std::string> notes;     ///< What is left out or done otherwise, for the user to see.
};

/// The run that BookSim would make of these files and `key=value` overrides. Throws InputError, which lists
/// every key that is unknown or asks for something that Weft lacks.
BooksimRun translate_booksim(const std::vector<std::string>& arguments,
                             booksim::UnknownKeys unknown = booksim::UnknownKeys::refuse);

}  // namespace weft
