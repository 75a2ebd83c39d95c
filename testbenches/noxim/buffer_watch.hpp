#pragma once

#include <string>
#include <vector>

#include <weft/core/gauge.hpp>

#include "testbenches/noxim/figures.hpp"

namespace weft {
class Network;
class Router;
struct Topology;
}  // namespace weft

namespace weft::noxim {

/// 0 for a network that is no two-dimensional mesh.
unsigned mesh_width(const Topology& topology);

/// Sees how full the handshake routers' buffers are. A flit counts in the cycle in which it leaves, too.
class BufferWatch {
public:
    explicit BufferWatch(Network& network);

    /// Call it after every cycle.
    void sample(bool is_measured);

    /// A mesh as text, with the free slots of the fullest buffer at each side of each router.
    [[nodiscard]] std::string picture() const;

    [[nodiscard]] std::vector<std::vector<NoximFigures::Input>> figures() const;

private:
    struct Lane {
        unsigned fill = 0;
        unsigned max = 0;
        std::uint64_t total = 0;
    };
    struct Watched {
        const Router& router;
        Gauge acknowledge;
        std::vector<Lane> lanes;
        std::vector<bool> is_linked;  ///< By input.
        std::uint64_t acknowledged = 0;
    };

    unsigned depth_;
    unsigned vcs_;
    unsigned mesh_width_;
    std::vector<Watched> routers_;
    Cycle measured_ = 0;
};

}  // namespace weft::noxim
