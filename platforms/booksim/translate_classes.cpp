#include "platforms/booksim/translate_classes.hpp"

#include <algorithm>

#include <weft/core/limits.hpp>

namespace weft::booksim {
namespace {

constexpr const char* kinds[] = {"read_request", "write_request", "read_reply", "write_reply"};

}  // namespace

ClassesSpec translate_roles(Config& config) {
    ClassesSpec classes;
    classes.resize(config.integer("classes", 1, ClassesSpec::most));
    const bool by_class = config.is("priority", "class");
    std::vector<double> priorities;
    config.for_each_class(classes.roles.size(), [&](std::size_t index) {
        priorities.push_back(by_class ? config.real("class_priority", -1e8, 1e8) : 0);
        ClassRole& role = classes.roles[index];
        role.by_sequence = config.is("priority", "sequence");
        role.source_queueing = config.flag("include_queuing");
        role.measured = config.flag("measure_stats");
        role.replies = config.flag("use_read_write");
        if (!role.replies) return;
        const auto size = [&](const char* key) {
            return static_cast<unsigned>(config.integer(key, 1, limits::packet_flits));
        };
        role.replies_in_batch = config.is("sim_type", "batch");
        if (!role.replies_in_batch) role.write_share = config.real("write_fraction", 0, 1);
        role.write_flits = size("write_request_size");
        role.read_reply_flits = size("read_reply_size");
        role.write_reply_flits = size("write_reply_size");
    });
    for (std::size_t index = 0; index < priorities.size(); ++index)
        classes.roles[index].priority =
            static_cast<unsigned>(priorities[index] - std::ranges::min(priorities));
    if (std::ranges::none_of(classes.roles, &ClassRole::measured))
        config.refuse("measure_stats", "measure at least one class");
    return classes;
}

void translate_subnets(Config& config, const ClassesSpec& classes, FlowSpec& flow) {
    constexpr unsigned most_subnets = 16;
    const std::uint64_t subnets = config.integer("subnets", 1, most_subnets);
    if (subnets == 1) return;
    flow.planes.assign(subnets, FlowControl::wormhole);
    if (std::ranges::none_of(classes.roles, &ClassRole::replies)) return;
    for (const std::string kind : kinds)
        flow.class_planes.push_back(static_cast<unsigned>(config.integer(kind + "_subnet", 0, subnets - 1)));
}

void translate_vc_ranges(Config& config, const ClassesSpec& classes, NetworkSpec& network) {
    if (std::ranges::none_of(classes.roles, &ClassRole::replies)) return;
    const unsigned total = network.vcs;
    std::vector<unsigned> firsts;
    std::vector<unsigned> counts;
    for (const std::string kind : kinds) {
        const bool is_reply = kind.ends_with("reply");
        const auto bound = [&](const std::string& key, unsigned if_negative) {
            if (config.real(key, -1e9, 1e9) < 0) return if_negative;
            return static_cast<unsigned>(config.integer(key, 0, total - 1));
        };
        const std::string end_key = kind + "_end_vc";
        const unsigned first = bound(kind + "_begin_vc", is_reply ? total / 2 : 0);
        const unsigned last = bound(end_key, is_reply ? total - 1 : std::max(total / 2, 1U) - 1);
        if (last < first) config.refuse(end_key, "the range is empty");
        firsts.push_back(first);
        counts.push_back(std::max(last, first) - first + 1);
    }
    if (!std::ranges::all_of(classes.roles, &ClassRole::replies)) {
        firsts.push_back(0);
        counts.push_back(total);
    }
    network.vcs = std::ranges::max(counts);
    if (std::ranges::min(counts) != network.vcs) network.vc_counts = counts;
    if (!network.vc_counts.empty() || std::ranges::min(firsts) != std::ranges::max(firsts))
        network.first_vcs = firsts;
}

}  // namespace weft::booksim
