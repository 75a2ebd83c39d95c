#pragma once

#include "platforms/report/report_file.hpp"
#include "platforms/report/run_sections.hpp"
#include "testbenches/measurement/progress.hpp"

namespace weft::report {

/// Watches one run, and writes its page.
class RunReport {
public:
    RunReport(ReportFile& file, const RunSpec& spec) : file_{file}, spec_{spec} {}

    Scene& scene() { return scene_; }
    void hear(const Progress& progress);

    void write(const RunResult& result);
    void write(const PlatformResult& platform);

private:
    Watched finish(const RunResult& result);
    void write(Page page);

    ReportFile& file_;
    const RunSpec& spec_;
    Scene scene_;
    LinkHistory history_;
};

}  // namespace weft::report
