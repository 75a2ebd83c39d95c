#pragma once

#include "platforms/cli/command_line.hpp"
#include "platforms/report/page.hpp"
#include "testbenches/files/output_file.hpp"

namespace weft::report {

/// The option --report.
Settings report_settings(std::string& path);

/// The file that --report names. Make it before the work. Both members throw InputError.
class ReportFile {
public:
    /// `inputs` are files that it must not replace.
    ReportFile(const std::string& path, const std::string& command, const Arguments& arguments,
               const Arguments& inputs);

    /// Ends the page with the command and the configuration.
    void write(Page page);

private:
    OutputFile file_;
    std::string command_;
};

}  // namespace weft::report
