#pragma once

#include <set>

#include "platforms/explore/measures.hpp"
#include "platforms/run/assignments.hpp"

namespace weft {

/// One dimension of a design space.
struct StudyChoice {
    struct Option {
        std::string label;
        Assignments assignments;
    };

    std::string name;
    std::vector<Option> options;
    std::set<std::string> keys{};  ///< The settings that its options make, in lower case.
};

/// A design space, and how to judge it. Its designs are all combinations of options, numbered with the last
/// choice changing fastest.
struct Study {
    static constexpr std::size_t most_designs = 100'000;

    struct Constraint {
        std::size_t measure = 0;
        double limit = 0;  ///< The worst that passes.
    };

    std::string file;
    std::filesystem::path folder;  ///< Absolute.
    std::string platform_file;
    RunSpec base;
    std::vector<StudyChoice> choices;
    Assignments overrides;  ///< From the command line.

    std::vector<Measure> measures;  ///< The objectives come first.
    std::size_t objectives = 0;
    std::vector<Constraint> constraints;
    double margin = 0.1;  ///< By how much the cycle level may beat an estimate, as a fraction.

    [[nodiscard]] std::size_t size() const;

    /// All that it reads.
    [[nodiscard]] std::vector<std::string> files() const;

    /// One for each choice.
    [[nodiscard]] std::vector<const StudyChoice::Option*> options_of(std::size_t design) const;

    /// At the cycle level. The number size() gives the platform with no choice made. Throws InputError.
    [[nodiscard]] RunSpec spec_of(std::size_t design) const;
};

/// Throws InputError.
Study read_study(const std::string& path, const Assignments& overrides);

}  // namespace weft
