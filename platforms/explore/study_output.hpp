#pragma once

#include <nlohmann/json_fwd.hpp>

#include "platforms/cli/text_table.hpp"
#include "platforms/explore/exploration.hpp"

namespace weft {

/// A finished study, and the folder that has the platform files of its front.
struct StudyResult {
    const Study& study;
    Findings findings;
    std::filesystem::path folder;

    [[nodiscard]] std::string file_of(std::size_t design) const {
        return folder / fmt::format("design-{}.yaml", design);
    }
};

/// The result as docs/exploration.md describes it.
nlohmann::ordered_json study_json(const StudyResult& result);

/// What became of the designs, and the front, for a terminal.
std::string study_text(const StudyResult& result);

/// Its parts: how many designs got each verdict at each stage, the front with the baseline, and a sentence.
TextTable verdicts_table(const Findings& findings);
TextTable front_table(const StudyResult& result);
std::string baseline_text(const Design& baseline);

/// A row for each design.
std::string study_csv(const StudyResult& result);

/// Writes a platform file for each design on the front, and removes those of an earlier front.
void write_front(const StudyResult& result);

}  // namespace weft
