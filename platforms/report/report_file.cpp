#include "platforms/report/report_file.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <filesystem>

#include <weft/core/error.hpp>

#include "platforms/report/assets.hpp"

namespace weft::report {
namespace {

/// As one word of a POSIX shell.
std::string shell_word(const std::string& text) {
    const auto is_plain = [](unsigned char letter) {
        return std::isalnum(letter) != 0 || std::string_view{"_-+=:,./@%"}.find(letter) != std::string::npos;
    };
    if (!text.empty() && std::ranges::all_of(text, is_plain)) return text;
    return '\'' + boost::replace_all_copy(text, "'", R"('\'')") + '\'';
}

}  // namespace

Settings report_settings(std::string& path) {
    return {{"report", "report", field::path(path, "an .html file"),
             "Writes a page that explains the result, and works offline."}};
}

ReportFile::ReportFile(const std::string& path, const std::string& command, const Arguments& arguments,
                       const Arguments& inputs)
    : file_{path}, command_{"weft " + command} {
    if (*assets().chart_library == 0)
        throw InputError{"--report: this weft was built without Chart.js 3; see docs/installing.md"};
    refuse_overwriting(inputs, {path});
    const std::string ending = lower_case(std::filesystem::path{path}.extension().string());
    if (ending != ".html" && ending != ".htm")
        throw InputError{path + ": a report is a web page; give --report a name that ends in .html"};
    for (const std::string& argument : arguments) (command_ += ' ') += shell_word(argument);
}

void ReportFile::write(Page page) {
    page.configuration.insert(page.configuration.begin(), {"Command", command_});
    page.sections.push_back({.title = "To reproduce", .listings = std::move(page.configuration)});
    file_.write(html_of(page));
}

}  // namespace weft::report
