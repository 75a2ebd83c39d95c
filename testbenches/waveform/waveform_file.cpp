#include "testbenches/waveform/waveform_file.hpp"

#include <fmt/format.h>

#include <filesystem>

#include <weft/core/error.hpp>
#include <weft/fabric/fabric.hpp>
#include <weft/fabric/process.hpp>

#include "testbenches/waveform/gtkwave.hpp"

namespace weft {
namespace {

namespace fs = std::filesystem;

std::string layout_path(const std::string& vcd) {
    return fs::path{vcd}.replace_extension(".gtkw");
}

const WaveformSpec& checked(const WaveformSpec& spec) {
    if (spec.to && *spec.to <= spec.from)
        throw InputError{"the waveform is empty; --vcd-to must be above --vcd-from"};
    if (layout_path(spec.file) == spec.file) {
        throw InputError{spec.file +
                         ": that is the name of the save file; give --vcd a name that ends in .vcd"};
    }
    if (fs::absolute(spec.file).string().find_first_of("\r\n") != std::string::npos)
        throw InputError{"a save file cannot name a path with a line break; give --vcd another"};
    return spec;
}

}  // namespace

WaveformFile::WaveformFile(const sc_core::sc_module_name& name, Network& network, const WaveformSpec& spec)
    : sc_module{name},
      spec_{checked(spec)},
      clock_{network.fabric().clocks().reference()},
      probe_{"probe", network, spec.routers},
      file_{spec.file},
      layout_{layout_path(spec.file)},
      writer_{file_, probe_.signals()} {
    probe_.listen([this](Ticks time, const SignalValues& values) { writer_.write(time, values); });
    spawn_method("start", start_, [this] { probe_.resume(); });
    start_.notify(time_of(clock_, spec.from));
    spawn_method("stop", end_, [this] { probe_.pause(); });
    if (spec.to) end_.notify(time_of(clock_, *spec.to));
}

void WaveformFile::finish(Cycle cycles) {
    if (spec_.from >= cycles) {
        throw InputError{
            fmt::format("the run ended at cycle {}, before the waveform began; lower --vcd-from", cycles)};
    }
    probe_.pause();
    writer_.finish(
        std::min<Ticks>(sc_core::sc_time_stamp().value(), spec_.to ? clock_.time_of(*spec_.to) : never));
    layout_.append(gtkwave_layout(fs::absolute(spec_.file), probe_.signals(), time_of(clock_, spec_.from),
                                  sc_core::sc_time::from_value(clock_.period)));
    file_.commit();
    layout_.commit();
}

}  // namespace weft
