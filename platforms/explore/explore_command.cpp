#include <weft/core/error.hpp>

#include "platforms/cli/commands.hpp"
#include "platforms/explore/study_output.hpp"
#include "platforms/report/batch_pages.hpp"
#include "platforms/report/report_file.hpp"
#include "platforms/workers/printing.hpp"
#include "testbenches/files/output_file.hpp"

namespace weft {
namespace {

using Json = nlohmann::ordered_json;

struct ExploreSpec {
    RunSpec scratch;
    Assignments options;  ///< Those of a run.
    std::string out;
    std::string csv;
    std::string report;
    WorkersSpec workers;
};

Settings explore_settings(ExploreSpec& spec) {
    Settings settings{
        {"explore.out", "out", field::path(spec.out, "a folder"),
         "Where the front's platform files go, and by default the store; by default STUDY-results."},
        {"explore.csv", "csv", field::path(spec.csv, "a file"), "Writes every design as CSV."}};
    settings += report::report_settings(spec.report);
    settings += workers_settings(spec.workers);
    return settings += recording_settings(spec.scratch, spec.options);
}

Json verdict_json(const Study& study, const Design& design) {
    Json json{
        {"verdict", name_of(design.verdict)}, {"stage", name_of(design.stage)}, {"reason", design.reason}};
    for (std::size_t i = 0; i < study.measures.size(); ++i)
        json["figures"][study.measures[i].name] = or_null(known(design.figures[i]));
    return json;
}

Json design_json(const StudyResult& result, std::size_t index) {
    const Study& study = result.study;
    const Design& design = result.findings.designs[index];
    Json json{{"design", index}};
    const auto options = study.options_of(index);
    for (std::size_t i = 0; i < options.size(); ++i)
        json["choices"][study.choices[i].name] = options[i]->label;
    json.update(verdict_json(study, design));
    if (design.verdict == Design::Verdict::front) json["file"] = result.file_of(index);
    return json;
}

}  // namespace

Json study_json(const StudyResult& result) {
    const Study& study = result.study;
    const Findings& findings = result.findings;
    Json json{{"format", 1}, {"status", findings.front.empty() ? "failed" : "ok"}, {"study", study.file}};
    for (const StudyChoice& choice : study.choices) {
        for (const StudyChoice::Option& option : choice.options)
            json["choices"][choice.name].push_back(option.label);
    }
    for (const Measure& measure : study.measures)
        json["measures"][measure.name] = {{"unit", measure.unit},
                                          {"better", measure.more_is_better ? "higher" : "lower"}};
    for (std::size_t i = 0; i < study.objectives; ++i) json["objectives"].push_back(study.measures[i].name);
    json["constraints"] = Json::object();
    for (const auto& [measure, limit] : study.constraints)
        json["constraints"][study.measures[measure].name] = limit;
    json["margin"] = findings.margin;
    json["baseline"] = verdict_json(study, findings.baseline);
    json["front"] = Json::array();
    for (const std::size_t index : findings.front) json["front"].push_back(design_json(result, index));
    for (std::size_t index = 0; index < findings.designs.size(); ++index)
        json["designs"].push_back(design_json(result, index));
    return json;
}

int explore_command(const Arguments& arguments) {
    ExploreSpec spec;
    const CommandLine line{
        arguments,
        explore_settings(spec),
        "Usage: weft explore STUDY.yaml [options]\nFinds the Pareto front of a design space. "
        "Options of a run apply to every design.",
        {{"exhaustive", "Runs every design at the cycle level, with no pruning or screening."}}};
    if (line.print_help()) return exit_finished;
    if (line.operands().size() != 1)
        throw InputError{"weft explore takes one study file; see docs/exploration.md"};
    line.apply();
    const Study study = read_study(line.operands().front(), spec.options);
    const Arguments inputs = study.files();
    refuse_overwriting(inputs, {spec.csv});
    std::optional<OutputFile> csv;
    if (!spec.csv.empty()) csv.emplace(spec.csv);
    std::optional<report::ReportFile> page;
    if (!spec.report.empty()) page.emplace(spec.report, "explore", arguments, inputs);
    const std::filesystem::path folder =
        spec.out.empty() ? std::filesystem::path{study.file}.stem().string() + "-results" : spec.out;
    prepare_folder(folder);
    if (spec.workers.store.empty()) spec.workers.store = folder / "store";

    Workers workers{spec.workers};
    const StudyResult result{
        study, explore(study, line.has("exhaustive") ? Effort::exhaustive : Effort::pruned, workers), folder};
    write_front(result);
    if (csv) csv->write(study_csv(result));
    if (page) page->write(report::study_page(result));
    if (line.json()) {
        print_with_tally(study_json(result), workers.tally());
    } else {
        print_with_tally(study_text(result), workers.tally());
    }
    return result.findings.front.empty() ? exit_design_fails : exit_finished;
}

}  // namespace weft
