#include <fmt/format.h>

#include <map>

#include "platforms/explore/study_output.hpp"
#include "platforms/report/batch_pages.hpp"
#include "platforms/run/platform_yaml.hpp"

namespace weft::report {
namespace {

using Verdict = Design::Verdict;

std::string choices_of(const Study& study, std::size_t design) {
    std::vector<std::string> choices;
    for (const StudyChoice::Option* option : study.options_of(design))
        choices.push_back(
            fmt::format("{} {}", split(study.choices[choices.size()].name, ".").back(), option->label));
    return fmt::format("{}", fmt::join(choices, ", "));
}

/// Adds a finding and a tile for the design on the front that is best by one objective.
void add_best(Page& page, const StudyResult& result, std::size_t objective) {
    const Findings& findings = result.findings;
    const Measure& measure = result.study.measures[objective];
    const auto figure_of = [&](std::size_t design) { return findings.designs[design].figures[objective]; };
    const std::size_t best = std::ranges::min(
        findings.front, {}, [&](std::size_t design) { return measure.cost(figure_of(design)); });
    const double baseline = findings.baseline.figures[objective];
    const std::string topic = fmt::format("Best {}", measure.name);
    page.tiles.push_back({topic, fmt::format("{:.4g}", figure_of(best)), std::string{measure.unit}});
    const double change = baseline > 0 ? 100 * (figure_of(best) / baseline - 1) : 0;
    const std::string comparison =
        std::abs(change) < 0.5
            ? ""
            : fmt::format(", {:.0f}% {} the baseline", std::abs(change), change < 0 ? "below" : "above");
    page.findings.push_back(
        {topic, fmt::format("Design {}{}: {}.", best, comparison, choices_of(result.study, best))});
}

/// The commonest reasons for which designs failed or could not run. Reasons that differ only in their numbers
/// count as one.
Table reasons_table(const Findings& findings) {
    constexpr std::size_t most_rows = 10;
    std::map<std::string, std::vector<std::size_t>> by_reason;
    for (std::size_t index = 0; index < findings.designs.size(); ++index) {
        const Design& design = findings.designs[index];
        if (design.verdict != Verdict::fails && design.verdict != Verdict::invalid &&
            design.verdict != Verdict::error)
            continue;
        std::string words = design.reason;
        std::erase_if(words, [](unsigned char letter) { return std::isalpha(letter) == 0; });
        by_reason[words].push_back(index);
    }
    std::vector<std::pair<std::size_t, std::size_t>> counts;
    counts.reserve(by_reason.size());
    for (const auto& [words, designs] : by_reason) counts.emplace_back(designs.size(), designs.front());
    std::ranges::sort(counts, std::greater{});
    counts.resize(std::min(counts.size(), most_rows));
    Table table{"Why designs do not pass", {"Reason", "As in design", "Designs"}};
    for (const auto& [count, example] : counts)
        table.rows.push_back(
            {{findings.designs[example].reason, std::to_string(example), std::to_string(count)}});
    return table;
}

Chart front_chart(const StudyResult& result) {
    constexpr std::size_t most_others = 3000;
    const Findings& findings = result.findings;
    Chart chart{Chart::Kind::scatter, "Designs", "", ""};
    for (const Measure& measure : result.study.measures)
        chart.labels.push_back(fmt::format("{} ({})", measure.name, measure.unit));
    chart.series = {{"Baseline", 1},
                    {"On the front", 0},
                    {"Dominated", 7, Series::Style::faint},
                    {"Fails", 3, Series::Style::faint}};
    const auto add = [&](std::size_t series, const Design& design, std::string name) {
        chart.series[series].points.push_back(design.figures);
        chart.series[series].names.push_back(std::move(name));
    };
    const auto name_of = [&](std::size_t index) {
        return fmt::format("Design {}: {}", index, choices_of(result.study, index));
    };
    add(0, findings.baseline, "Baseline");
    for (const std::size_t index : findings.front) add(1, findings.designs[index], name_of(index));
    std::vector<std::size_t> others;
    for (std::size_t index = 0; index < findings.designs.size(); ++index) {
        const Design& design = findings.designs[index];
        if (design.stage != Design::Stage::analysis &&
            (design.verdict == Verdict::dominated || design.verdict == Verdict::fails))
            others.push_back(index);
    }
    const std::size_t stride = others.size() / most_others + 1;
    if (stride > 1) chart.title = fmt::format("The front, and one in {} of the other designs", stride);
    for (std::size_t i = 0; i < others.size(); i += stride) {
        const Design& design = findings.designs[others[i]];
        add(design.verdict == Verdict::dominated ? 2 : 3, design, name_of(others[i]));
    }
    return chart;
}

std::vector<Listing> files_of(const StudyResult& result) {
    constexpr std::size_t most_files = 100;
    std::vector<Listing> files{
        {result.study.file, read_text_file(result.study.file)},
        {"The baseline as a platform file", platform_yaml(result.study.spec_of(result.study.size())), false}};
    for (const std::size_t design : result.findings.front) {
        if (files.size() < most_files)
            files.push_back({result.file_of(design), platform_yaml(result.study.spec_of(design)), false});
    }
    return files;
}

}  // namespace

Page study_page(const StudyResult& result) {
    const Study& study = result.study;
    const Findings& findings = result.findings;
    Page page{fmt::format("Study {}", std::filesystem::path{study.file}.filename().string()), Tone::bad,
              fmt::format("None of the {} designs passes.", study.size())};
    page.tiles = {{"Designs", std::to_string(study.size()), ""},
                  {"On the front", std::to_string(findings.front.size()), ""}};
    Section front{.title = "Pareto front",
                  .note =
                      "No design that passes is better than one on the front in every objective. Figures on "
                      "the front are "
                      "from the cycle level, and others may be from the fast level.",
                  .charts = {front_chart(result)}};
    if (!findings.front.empty()) {
        page.tone = Tone::good;
        page.verdict = fmt::format("{} of {} designs {} on the Pareto front.", findings.front.size(),
                                   study.size(), findings.front.size() == 1 ? "is" : "are");
        for (std::size_t objective = 0; objective < study.objectives; ++objective)
            add_best(page, result, objective);
        front.tables = {table_of("", front_table(result))};
    }
    const Table reasons = reasons_table(findings);
    if (!reasons.rows.empty()) {
        const std::vector<std::string>& commonest = reasons.rows.front().cells;
        page.findings.push_back({"Main obstacle", fmt::format("{} of the designs, such as design {}: {}.",
                                                              commonest[2], commonest[1], commonest[0])});
    }
    page.findings.push_back({"Baseline", baseline_text(findings.baseline)});
    page.sections = {
        front,
        {.title = "What became of the designs", .tables = {table_of("", verdicts_table(findings)), reasons}}};
    page.configuration = files_of(result);
    return page;
}

}  // namespace weft::report
