#include "platforms/soc/plan.hpp"

#include <fmt/format.h>

#include <filesystem>

#include <weft/core/error.hpp>
#include <weft/core/limits.hpp>
#include <weft/routing/faults.hpp>
#include <weft/topology/topologies.hpp>

namespace weft {
namespace {

std::string place_of(const DeviceEntry& entry, const std::string& key = {}) {
    const auto value = entry.values.find(key);
    const std::string& line = value == entry.values.end() ? entry.place : value->second.place;
    return fmt::format("{}: device \"{}\"", line.empty() ? "--set" : line, entry.name);
}

std::vector<NodeId> nodes_of(const DeviceEntry& entry, const std::string& text, const Topology& topology) {
    const std::string place = place_of(entry, "node");
    if (text.empty()) throw InputError{place + " has no node; give one, as in node: 0"};
    const NodeId last_node = topology.nodes() - 1;
    std::vector<NodeId> nodes;
    for (const std::string& item :
         split(lower_case(text) == "all" ? fmt::format("0-{}", last_node) : text, ",")) {
        const std::vector<std::string> ends = split(item, "-");
        if (ends.size() > 2 || ends.front().empty())
            throw InputError{place + ": \"" + item + "\" is not a node, or a range such as 4-7"};
        const auto first =
            at_place(place + ": node", [&] { return parse_integer(ends.front(), 0, ~NodeId{0}); });
        const auto last =
            at_place(place + ": node", [&] { return parse_integer(ends.back(), first, ~NodeId{0}); });
        if (last > last_node)
            throw InputError{fmt::format("{} is on node {}, but {} has nodes 0 to {}", place, last,
                                         topology.name, last_node)};
        for (auto node = first; node <= last && nodes.size() <= limits::devices; ++node)
            nodes.push_back(static_cast<NodeId>(node));
    }
    return nodes;
}

PlannedDevice read_entry(const DeviceEntry& entry, const DeviceTypes& types, const std::string& folder) {
    PlannedDevice device;
    device.place = place_of(entry);
    const auto type_name = entry.values.find("type");
    if (type_name == entry.values.end())
        throw InputError{device.place + " has no type; `weft list` shows them"};
    const DeviceType& type = at_place(place_of(entry, "type"), [&]() -> const DeviceType& {
        return find_named(types, type_name->second.text, "device type");
    });
    std::shared_ptr<DeviceSpec> spec = type.make_spec();
    Settings settings = common_settings(device.common);
    settings += spec->settings();
    for (const auto& each : entry.values) {
        const DeviceEntry::Value& value = each.second;
        const auto setting = std::ranges::find(settings.all(), each.first, &Setting::key);
        const bool is_path = setting != settings.all().end() && setting->field.form == Form::path &&
                             !value.place.empty() && !value.text.empty();
        at_place(place_of(entry, each.first), [&] {
            if (each.first == "require")
                throw InputError{"require is a section, as in require: {bandwidth: 1 GB/s}"};
            settings.assign(each.first,
                            is_path ? (std::filesystem::path{folder} / value.text).string() : value.text);
        });
    }
    device.common.type = type.name;
    device.outline = at_place(device.place, [&] { return spec->outline(); });
    device.spec = spec;
    return device;
}

/// The addresses of all its copies together.
std::optional<AddressRange> whole_range(const PlannedDevice& device, std::size_t copies) {
    std::optional<AddressRange> range = device.outline.range;
    const std::uint64_t stripe = device.common.interleave;
    if (stripe != 0 && (!range || copies == 1))
        throw InputError{"interleave needs a target with several copies; give a list of nodes, or a count"};
    if (!range) return range;
    if (range->size == 0) throw InputError{"has no size; give one, as in size: 64 MiB"};
    if (stripe != 0 && range->size % stripe != 0)
        throw InputError{"its size must be a multiple of its interleave"};
    if (__builtin_mul_overflow(range->size, copies, &range->size) || range->size - 1 > ~range->base) {
        throw InputError{"ends beyond the 64-bit address space; lower its base or size"};
    }
    return range;
}

void add_copies(Plan& plan, const std::string& name, const PlannedDevice& device,
                const std::vector<NodeId>& nodes) {
    const std::size_t copies = nodes.size() * device.common.count;
    if (plan.devices.size() + copies > limits::devices)
        throw InputError{fmt::format("makes more than the limit of {} devices", limits::devices)};
    const auto claim = [&](const std::string& wanted, const Plan::Group& group) {
        if (wanted == "noc" || wanted == "waveform" ||
            !plan.groups.emplace(lower_case(wanted), group).second) {
            throw InputError{"the name " + wanted + " is taken; choose another"};
        }
    };
    const std::optional<AddressRange> whole = whole_range(device, copies);
    claim(name, {plan.devices.size(), copies, whole});
    for (unsigned i = 0; i < copies; ++i) {
        PlannedDevice& copy = plan.devices.emplace_back(device);
        copy.name = copies == 1 ? name : name + std::to_string(i);
        copy.node = nodes[i / device.common.count];
        copy.index += i;
        if (device.common.interleave != 0) {
            copy.outline.range =
                whole->interleaved(i, static_cast<unsigned>(copies), device.common.interleave);
        } else if (whole) {
            copy.outline.range->base += i * copy.outline.range->size;
        }
        if (copies > 1) claim(copy.name, {plan.devices.size() - 1, 1, copy.outline.range});
    }
}

void settle_qos(Plan& plan) {
    for (PlannedDevice& device : plan.devices) {
        CommonSpec& common = device.common;
        if (common.weight > 1U) common.qos.weight = static_cast<double>(*common.weight);
        if (common.qos.allowance != Qos{}.allowance && common.qos.limit == 0)
            throw InputError{device.place + ": allowance has no effect without a limit"};
        if (!common.qos.needs_age()) continue;
        if (plan.network.timing == Timing::fast) {
            throw InputError{device.place +
                             ": fast timing cannot honour a priority, slack, guarantee or weight; leave it "
                             "out, or use timing: cycle"};
        }
        if (plan.network.arbitration == Arbitration::automatic) plan.network.arbitration = Arbitration::age;
    }
}

}  // namespace

const Plan::Group& Plan::group(const std::string& name) const {
    if (const auto found = groups.find(lower_case(name)); found != groups.end()) return found->second;
    std::vector<std::string> names;
    for (const auto& each : groups) names.push_back(each.first);
    throw InputError{
        fmt::format("there is no device \"{}\"; the nearest is \"{}\"", name, nearest(name, names))};
}

AddressRange Plan::range_of(const std::string& name) const {
    const std::optional<AddressRange>& range = group(name).range;
    if (!range) throw InputError{"\"" + name + "\" has no addresses; name a memory"};
    if (range->ways > 1)
        throw InputError{"\"" + name +
                         "\" is one of several interleaved channels; name them all, without the number"};
    return *range;
}

bool Plan::has(Lifetime lifetime) const {
    return std::ranges::any_of(devices,
                               [&](const PlannedDevice& each) { return each.outline.lifetime == lifetime; });
}

Plan plan_platform(const PlatformSpec& platform, const NetworkSpec& network) {
    const Topology topology = make_topology(network);
    const DeviceTypes types = device_types_for(platform);
    Plan plan;
    plan.network = network;
    std::map<std::string, unsigned> of_type;
    for (const DeviceEntry& entry : platform.devices) {
        PlannedDevice device = read_entry(entry, types, platform.folder);
        const std::vector<NodeId> nodes = nodes_of(entry, device.common.nodes, topology);
        device.index = of_type[device.common.type];
        at_place(device.place, [&] { add_copies(plan, entry.name, device, nodes); });
        of_type[device.common.type] = plan.devices.back().index + 1;
    }
    const Lifetimes lifetimes{topology, network};
    for (const PlannedDevice& device : plan.devices) {
        if (lifetimes.nodes[device.node] == 0)
            throw InputError{device.place + ": its node is out of service; move it"};
    }
    settle_qos(plan);
    return plan;
}

}  // namespace weft
