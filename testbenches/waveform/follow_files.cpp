#include "testbenches/waveform/follow_files.hpp"

#include <fmt/format.h>

#include <array>
#include <filesystem>

#include <weft/core/error.hpp>

#include "testbenches/waveform/time_space.hpp"

namespace weft {
namespace {

std::string ending_of(const std::string& path) {
    return lower_case(std::filesystem::path{path}.extension().string());
}

const FollowSpec& checked(const FollowSpec& spec) {
    if (spec.packets.empty())
        throw InputError{"--hop-log and --diagram need packets; name some with --follow"};
    if (spec.log == spec.diagram)
        throw InputError{"--follow needs --hop-log, --diagram or both, each with a file of its own"};
    const std::string ending = ending_of(spec.diagram);
    constexpr auto other_pictures = std::to_array<std::string_view>(
        {".png", ".jpg", ".jpeg", ".gif", ".bmp", ".tif", ".tiff", ".webp", ".pdf", ".eps", ".ps", ".html"});
    if (std::ranges::count(other_pictures, ending) != 0) {
        throw InputError{
            fmt::format("--diagram: cannot write a {} file; give a name that ends in .svg or .txt", ending)};
    }
    return spec;
}

}  // namespace

FollowFiles::FollowFiles(Network& network, const FollowSpec& spec)
    : spec_{checked(spec)}, log_{network, spec.packets} {
    if (!spec.log.empty()) log_file_.emplace(spec.log);
    if (!spec.diagram.empty()) diagram_file_.emplace(spec.diagram);
}

void FollowFiles::finish() {
    const std::vector<LinkCrossing> crossings = log_.crossings();
    for (const std::uint64_t packet : spec_.packets) {
        if (std::ranges::count(crossings, packet, &LinkCrossing::packet) != 0) continue;
        throw InputError{
            fmt::format("--follow: the run had no packet {}; choose a lower one, or run longer", packet)};
    }
    if (diagram_file_) {
        const bool as_svg = ending_of(spec_.diagram) == ".svg";
        diagram_file_->write(as_svg ? time_space_svg(crossings) : time_space_text(crossings));
    }
    if (log_file_) log_file_->write(hop_log_csv(crossings));
}

}  // namespace weft
