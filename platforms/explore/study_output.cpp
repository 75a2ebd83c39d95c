#include "platforms/explore/study_output.hpp"

#include <cmath>
#include <fstream>

#include "platforms/cli/csv.hpp"
#include "platforms/run/platform_yaml.hpp"
#include "testbenches/files/output_file.hpp"

namespace weft {
namespace {

using Row = std::vector<std::string>;
using Stage = Design::Stage;
using Verdict = Design::Verdict;

constexpr std::string_view front_mark = "# Written by weft explore";

std::string aligned(const std::vector<Row>& rows) {
    std::vector<std::size_t> widths;
    for (const Row& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t i = 0; i + 1 < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
    }
    std::string text;
    for (const Row& row : rows) {
        for (std::size_t i = 0; i + 1 < row.size(); ++i) text += fmt::format("{:<{}}  ", row[i], widths[i]);
        text += row.back() + "\n";
    }
    return text + "\n";
}

/// The first few reasons for a verdict that the user may not expect.
std::string reasons(const Findings& findings, Verdict verdict) {
    constexpr std::size_t most = 3;
    std::vector<std::string> seen;
    std::string text;
    for (std::size_t i = 0; i < findings.designs.size() && seen.size() < most; ++i) {
        const Design& design = findings.designs[i];
        if (design.verdict != verdict || std::ranges::count(seen, design.reason) != 0) continue;
        seen.push_back(design.reason);
        text += fmt::format("Design {}, {}: {}\n", i, name_of(verdict), design.reason);
    }
    return text.empty() ? text : text + "\n";
}

Row figures_row(std::string name, const Design& design) {
    Row row{std::move(name)};
    for (const double figure : design.figures)
        row.push_back(std::isnan(figure) ? "-" : fmt::format("{:.5g}", figure));
    return row;
}

bool is_from_a_front(const std::filesystem::directory_entry& entry) {
    const std::string name = entry.path().filename();
    std::string line;
    return name.starts_with("design-") && entry.is_regular_file() &&
           std::getline(std::ifstream{entry.path()}, line) && line == front_mark;
}

}  // namespace

TextTable verdicts_table(const Findings& findings) {
    TextTable rows{{"Verdict", "By analysis", "At the fast level", "At the cycle level"}};
    for (const Verdict verdict : {Verdict::front, Verdict::dominated, Verdict::fails, Verdict::invalid,
                                  Verdict::duplicate, Verdict::error}) {
        if (std::ranges::count(findings.designs, verdict, &Design::verdict) == 0) continue;
        Row& row = rows.emplace_back(Row{std::string{name_of(verdict)}});
        for (const Stage stage : {Stage::analysis, Stage::fast, Stage::cycle}) {
            row.push_back(fmt::to_string(std::ranges::count_if(findings.designs, [&](const Design& each) {
                return each.verdict == verdict && each.stage == stage;
            })));
        }
    }
    return rows;
}

TextTable front_table(const StudyResult& result) {
    const Study& study = result.study;
    TextTable rows{{"Design"}};
    for (const Measure& measure : study.measures)
        rows[0].push_back(fmt::format("{} ({})", measure.name, measure.unit));
    for (const StudyChoice& choice : study.choices) rows[0].push_back(choice.name);
    for (const std::size_t index : result.findings.front) {
        Row& row = rows.emplace_back(figures_row(fmt::to_string(index), result.findings.designs[index]));
        for (const StudyChoice::Option* option : study.options_of(index)) row.push_back(option->label);
    }
    rows.push_back(figures_row("baseline", result.findings.baseline));
    return rows;
}

std::string baseline_text(const Design& baseline) {
    return fmt::format(
        "The baseline, with no choice made, {}.",
        baseline.verdict == Verdict::passes ? "passes" : fmt::format("does not pass: {}", baseline.reason));
}

std::string study_text(const StudyResult& result) {
    const Findings& findings = result.findings;
    std::string text = fmt::format("{}: {} designs\n\n", result.study.file, findings.designs.size());
    text += aligned(verdicts_table(findings)) + reasons(findings, Verdict::invalid) +
            reasons(findings, Verdict::error);
    if (findings.front.empty()) return text + reasons(findings, Verdict::fails) + "No design passes.\n";
    text += aligned(front_table(result));
    text += baseline_text(findings.baseline) + "\n";
    if (findings.margin > result.study.margin)
        text += fmt::format("The cycle level beat some estimates, so the margin grew to {:.2g}.\n",
                            findings.margin);
    return text + fmt::format("Each design on the front has a platform file, such as {}.\n",
                              result.file_of(findings.front.front()));
}

std::string study_csv(const StudyResult& result) {
    const Study& study = result.study;
    Csv csv;
    csv.text("design").text("verdict").text("stage");
    for (const StudyChoice& choice : study.choices) csv.text(choice.name);
    for (const Measure& measure : study.measures)
        csv.text(fmt::format("{} ({})", measure.name, measure.unit));
    csv.text("reason").end_row();
    for (std::size_t index = 0; index < study.size(); ++index) {
        const Design& design = result.findings.designs[index];
        csv.number(index).text(name_of(design.verdict)).text(name_of(design.stage));
        for (const StudyChoice::Option* option : study.options_of(index)) csv.text(option->label);
        for (const double figure : design.figures) csv.number(known(figure));
        csv.text(design.reason).end_row();
    }
    return csv.table();
}

void write_front(const StudyResult& result) {
    // The platform may be a design from an earlier front.
    std::vector<std::string> files(result.findings.front.size());
    std::ranges::transform(result.findings.front, files.begin(),
                           [&](std::size_t design) { return result.file_of(design); });
    refuse_overwriting(result.study.files(), files);
    for (const auto& entry : std::filesystem::directory_iterator{result.folder}) {
        std::error_code absent;
        if (is_from_a_front(entry) && !equivalent(entry.path(), result.study.platform_file, absent))
            remove(entry.path());
    }
    for (const std::size_t design : result.findings.front)
        OutputFile{result.file_of(design)}.write(
            fmt::format("{}\n{}", front_mark, platform_yaml(result.study.spec_of(design))));
}

}  // namespace weft
