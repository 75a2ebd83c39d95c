#pragma once

#include "platforms/explore/study.hpp"
#include "platforms/workers/workers.hpp"

namespace weft {

/// What a study has found out about one design.
struct Design {
    /// Where its verdict and figures come from.
    enum class Stage { analysis, fast, cycle };
    enum class Verdict { front, dominated, fails, invalid, duplicate, error, passes, open };

    Stage stage = Stage::analysis;
    Verdict verdict = Verdict::open;
    std::string reason;
    std::vector<double> figures;  ///< One for each measure, which may be unknown.
};

std::string_view name_of(Design::Stage stage);
std::string_view name_of(Design::Verdict verdict);

struct Findings {
    std::vector<Design> designs;
    Design baseline;                 ///< The platform with no choice made.
    std::vector<std::size_t> front;  ///< In order of the first objective, from the best.
    double margin = 0;               ///< The study's, or more where the fast level proved worse than that.
};

enum class Effort {
    pruned,     ///< The analysis and the fast level spare the cycle level what they can.
    exhaustive  ///< Every design that can be built, and cannot deadlock, runs at the cycle level.
};

/// Throws InputError if no design can be built or run.
Findings explore(const Study& study, Effort effort, Workers& workers);

}  // namespace weft
