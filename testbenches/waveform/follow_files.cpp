#include "testbenches/waveform/follow_files.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>

#include <weft/core/error.hpp>

#include "testbenches/waveform/time_space.hpp"

namespace weft {
namespace {

namespace fs = std::filesystem;

const FollowSpec& checked(const FollowSpec& spec) {
    if (spec.packets.empty())
        throw InputError{"--hop-log and --diagram need packets; name some with --follow"};
    if (spec.log == spec.diagram)
        throw InputError{"--follow needs --hop-log, --diagram or both, each with a file of its own"};
    for (const std::string& file : {spec.log, spec.diagram}) {
        std::error_code unknown;
        if (file.empty()) continue;
        if (fs::is_directory(file, unknown) || !fs::is_directory(fs::absolute(file).parent_path(), unknown))
            throw InputError{file + ": cannot write there; name a file in a folder that exists"};
    }
    return spec;
}

void write(const std::string& path, const std::string& text) {
    if (path.empty() || std::ofstream{path} << text << std::flush) return;
    throw InputError{fmt::format("{}: cannot write: {}", path, std::strerror(errno))};
}

}  // namespace

FollowFiles::FollowFiles(Network& network, const FollowSpec& spec)
    : spec_{checked(spec)}, log_{network, spec.packets} {}

void FollowFiles::finish() const {
    const std::vector<LinkCrossing> crossings = log_.crossings();
    for (const std::uint64_t packet : spec_.packets) {
        if (std::ranges::count(crossings, packet, &LinkCrossing::packet) != 0) continue;
        throw InputError{
            fmt::format("--follow: the run had no packet {}; choose a lower one, or run longer", packet)};
    }
    if (!spec_.diagram.empty()) {
        const bool as_svg = lower_case(spec_.diagram).ends_with(".svg");
        write(spec_.diagram, as_svg ? time_space_svg(crossings) : time_space_text(crossings));
    }
    write(spec_.log, hop_log_csv(crossings));
}

}  // namespace weft
