#include <weft/fabric/blockage.hpp>

#include <fmt/format.h>

#include <map>

#include <weft/fabric/fabric.hpp>

namespace weft {
namespace {

struct Buffer {
    RouterId router;
    unsigned lane;

    bool operator<(const Buffer& other) const {
        return std::pair{router, lane} < std::pair{other.router, other.lane};
    }
};

struct Wait {
    std::string text;
    std::optional<Buffer> on;
};

std::optional<Buffer> first_occupied(const Fabric& fabric) {
    for (RouterId router = 0; router < fabric.topology().routers.size(); ++router) {
        const InputBuffers& inputs = fabric.router(router).inputs();
        for (unsigned lane = 0; lane < inputs.lanes(); ++lane) {
            if (inputs.fill(lane) != 0) return Buffer{router, lane};
        }
    }
    return std::nullopt;
}

/// The lane whose packet holds an output's virtual channel.
std::optional<unsigned> holder(const Router& router, unsigned output, unsigned vc) {
    for (unsigned lane = 0; lane < router.inputs().lanes(); ++lane) {
        const auto need = router.need(lane);
        if (need && need->allocated && need->output == output && need->vcs == bit(vc)) return lane;
    }
    return std::nullopt;
}

Wait wait_of(const Fabric& fabric, Buffer buffer) {
    const Router& router = fabric.router(buffer.router);
    const unsigned vcs = fabric.context().port_vcs;
    if (router.inputs().fill(buffer.lane) == 0) {
        return {fmt::format("router {} waits for the rest of a packet", buffer.router), std::nullopt};
    }
    const Packet& packet = fabric.context().packets[router.inputs().front(buffer.lane).packet];
    const std::string who =
        fmt::format("packet {} (node {} to {}) in router {}, input {}, vc {}", packet.id, packet.source,
                    packet.destination, buffer.router, buffer.lane / vcs, buffer.lane % vcs);
    const std::optional<Need> known = router.need(buffer.lane);
    if (!known) return {who + " cannot move", std::nullopt};
    const Need need = *known;
    const unsigned vc = lowest(need.vcs);

    const auto& channels = fabric.topology().channels;
    const auto channel = std::ranges::find_if(channels, [&](const Channel& each) {
        return each.from.router == buffer.router && each.from.index == need.output;
    });
    if (channel == channels.end()) {
        return {fmt::format("{} waits for node {} to take a packet", who, packet.destination), std::nullopt};
    }
    const std::string what = fmt::format("vc {} of link {}-{}", vc, buffer.router, channel->to.router);
    if (const auto lane = holder(router, need.output, vc); lane && !need.allocated) {
        return {fmt::format("{} waits for {}, held by the next", who, what), Buffer{buffer.router, *lane}};
    }
    return {fmt::format("{} waits for a credit on {}", who, what),
            Buffer{channel->to.router, channel->to.index * vcs + vc}};
}

}  // namespace

std::vector<std::string> describe_blockage(const Fabric& fabric) {
    std::vector<std::string> lines;
    std::map<Buffer, std::ptrdiff_t> line_of;
    for (auto buffer = first_occupied(fabric); buffer;) {
        const auto [seen, is_new] = line_of.emplace(*buffer, std::ssize(lines));
        if (!is_new) return {lines.begin() + seen->second, lines.end()};
        Wait wait = wait_of(fabric, *buffer);
        lines.push_back(std::move(wait.text));
        buffer = wait.on;
    }
    if (lines.empty()) {
        const bool sorts = fabric.context().spec.router.organization != Organization::input_queued;
        lines.emplace_back(sorts ? "queued packets wait for each other, or for a node that refuses one"
                                 : "a node refuses a packet that has reached it");
    }
    return lines;
}

}  // namespace weft
