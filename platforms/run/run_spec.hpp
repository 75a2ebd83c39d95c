#pragma once

#include <filesystem>
#include <optional>

#include <weft/config/network_spec.hpp>
#include <weft/energy/technology.hpp>

#include "platforms/soc/platform_spec.hpp"
#include "testbenches/graph/application.hpp"
#include "testbenches/measurement/measurement_spec.hpp"
#include "testbenches/measurement/period_rule.hpp"
#include "testbenches/noxim/bench_spec.hpp"
#include "testbenches/trace/trace_spec.hpp"
#include "testbenches/traffic/classes_spec.hpp"
#include "testbenches/traffic/traffic_spec.hpp"
#include "testbenches/waveform/follow_spec.hpp"
#include "testbenches/waveform/waveform_spec.hpp"

namespace weft {

/// Everything that decides one simulation.
struct RunSpec {
    NetworkSpec network;
    TrafficSpec traffic;
    ClassesSpec classes;
    TraceSpec trace;
    GraphSpec graph;
    MeasurementSpec measurement;
    std::optional<PeriodRule> periods;  ///< Times the run in place of `measurement`.
    WaveformSpec waveform;
    FollowSpec follow;
    noxim::BenchSpec noxim;
    TechnologySpec technology;
    PlatformSpec platform;  ///< If it has devices, they make the traffic.
};

Settings run_settings(RunSpec& spec);

/// Those of run_settings(), and the keys that only a file has.
Settings file_settings(RunSpec& spec);

/// Puts `folder` in front of each relative path in the spec.
void resolve_paths(RunSpec& spec, const std::filesystem::path& folder);

/// Applies a platform file. The paths in it are relative to its folder.
void read_platform_file(const std::string& path, RunSpec& spec);

/// Throws InputError for a setting that would have no effect beside the others.
void refuse_idle_settings(const RunSpec& spec);

/// The same, once a graph has turned out to be one of tasks.
void refuse_settings_of_flows(const RunSpec& spec);

}  // namespace weft
