#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include <weft/core/types.hpp>

namespace weft {

class Network;

/// One flit or signal on one link. Cycles are the network's.
struct LinkCrossing {
    std::uint64_t packet = 0;
    std::string link;
    /// Head, Body, Tail or Single; for a circuit also Probe, Acknowledgement, Refusal, Wanted, and X for a
    /// tear-down.
    char kind = 'S';
    unsigned flit = 0;  ///< Its place in its packet.
    unsigned vc = 0;
    Cycle enters = 0;
    Cycle arrives = 0;
};

/// Records every link that some packets cross. Create it before the simulation starts.
class HopLog {
public:
    /// `packets` are ids. Throws InputError with fast timing.
    HopLog(Network& network, std::vector<std::uint64_t> packets);
    ~HopLog();

    /// So far, in the order of time.
    [[nodiscard]] std::vector<LinkCrossing> crossings() const;

private:
    class Watcher;

    std::vector<std::uint64_t> packets_;
    std::vector<std::unique_ptr<Watcher>> watchers_;
};

}  // namespace weft
