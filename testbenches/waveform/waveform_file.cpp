#include "testbenches/waveform/waveform_file.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstring>
#include <fstream>

#include <weft/core/error.hpp>
#include <weft/fabric/fabric.hpp>
#include <weft/fabric/process.hpp>

#include "testbenches/waveform/gtkwave.hpp"

namespace weft {
namespace {

namespace fs = std::filesystem;

void write(const std::string& path, const std::string& text, std::ios::openmode mode,
           const std::string& shown) {
    if (!(std::ofstream{path, mode} << text << std::flush)) {
        throw InputError{fmt::format("{}: cannot write: {}", shown, std::strerror(errno))};
    }
}

fs::path layout_path(const std::string& vcd) {
    return fs::path{vcd}.replace_extension(".gtkw");
}

void check(const WaveformSpec& spec) {
    if (spec.to && *spec.to <= spec.from)
        throw InputError{"the waveform is empty; --vcd-to must be above --vcd-from"};
    std::error_code unknown;
    if (fs::exists(spec.file, unknown) && !fs::is_regular_file(spec.file, unknown)) {
        throw InputError{spec.file + ": not a regular file; give --vcd a file's name"};
    }
    if (layout_path(spec.file) == spec.file) {
        throw InputError{spec.file +
                         ": that is the name of the save file; give --vcd a name that ends in .vcd"};
    }
}

}  // namespace

WaveformFile::WaveformFile(const sc_core::sc_module_name& name, Network& network, const WaveformSpec& spec)
    : sc_module{name},
      spec_{spec},
      draft_stem_{spec.file + ".partial"},
      probe_{"probe", network, spec.routers},
      period_{network.period()} {
    check(spec);
    const Timebase& clock = network.fabric().clocks().reference();
    start_time_ = time_of(clock, spec.from);
    // SystemC gives a file's first values no time, and viewers show them from 0. So they are zeros, and the
    // window begins with a change.
    spawn_method("open", open_, [this] { open(); });
    open_.notify(start_time_ - std::min(start_time_, sc_core::sc_get_time_resolution()));
    spawn_method("start", start_, [this] { probe_.resume(); });
    start_.notify(start_time_);
    spawn_method("close", end_, [this] { close(); });
    if (spec.to) end_.notify(time_of(clock, *spec.to));
    write(draft(), "", std::ios::trunc, spec.file);
}

WaveformFile::~WaveformFile() {
    close();
    std::error_code absent;
    fs::remove(draft(), absent);
}

void WaveformFile::open() {
    file_ = sc_core::sc_create_vcd_trace_file(draft_stem_.c_str());
    probe_.add_to(file_);
}

void WaveformFile::close() {
    if (file_ != nullptr) sc_core::sc_close_vcd_trace_file(std::exchange(file_, nullptr));
    probe_.pause();
}

void WaveformFile::finish(Cycle cycles) {
    if (spec_.from >= cycles) {
        throw InputError{
            fmt::format("the run ended at cycle {}, before the waveform began; lower --vcd-from", cycles)};
    }
    close();
    // SystemC ignores failed writes. If the disk has filled, this one fails too.
    constexpr std::size_t disk_block = 4096;
    const auto size = fs::file_size(draft());
    write(draft(), std::string(disk_block, '\n'), std::ios::app, spec_.file);
    fs::resize_file(draft(), size);

    const std::string layout =
        gtkwave_layout(fs::absolute(spec_.file), probe_.signals(), start_time_, period_);
    write(layout_path(spec_.file), layout, std::ios::trunc, layout_path(spec_.file));
    fs::rename(draft(), spec_.file);
}

}  // namespace weft
