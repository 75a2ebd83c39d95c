#pragma once

#include <deque>
#include <map>
#include <memory>
#include <string>
#include <systemc>
#include <utility>
#include <vector>

#include <weft/core/timebase.hpp>
#include <weft/fabric/network.hpp>
#include <weft/stats/packet_stats.hpp>
#include <weft/tlm/address_map.hpp>
#include <weft/tlm/divider.hpp>
#include <weft/tlm/flows.hpp>

namespace weft {

class FairShares;
class InitiatorPort;
class Receiver;
class TargetPort;
struct Transfer;

/// One sender's traffic to one receiver.
struct Flow {
    FlowCounts counts;
    Transfer* oldest = nullptr;  ///< The first in the list of those not yet delivered.
    Transfer* newest = nullptr;
};

/// What the interfaces and message ports of one network share.
class Interconnect {
public:
    struct Source {
        std::string name;
        std::vector<Flow> flows;  ///< By receiver.
    };

    /// The network's own, which the first call makes.
    static Interconnect& of(Network& network);

    explicit Interconnect(Network& network);

    [[nodiscard]] Network& network() const { return network_; }
    [[nodiscard]] bool is_fast() const { return fast_; }

    [[nodiscard]] Ticks now() const { return kernel_.time_stamp().value(); }
    [[nodiscard]] Cycle cycle_at(Ticks time) const { return period_.quotient(time); }
    [[nodiscard]] Ticks time_of(Cycle cycle) const { return cycle * period_.divisor(); }

    /// The first cycle that can see what happens at `time`. A user's clock may start late.
    [[nodiscard]] Cycle cycle_after(Ticks time) const {
        return time < first_edge_ ? 0 : cycle_at(time - first_edge_) + 1;
    }

    /// The delay from now to `time`, or none if that is past.
    [[nodiscard]] sc_core::sc_time until(Ticks time) const {
        return sc_core::sc_time::from_value(std::max(time, now()) - now());
    }

    /// Throws InputError, which names `user`, unless the network has that node.
    [[nodiscard]] NodeId checked_node(NodeId node, const std::string& user) const;

    /// The cycles that a packet takes over the fewest links, if it meets no other.
    [[nodiscard]] Cycle unhindered_latency(NodeId source, NodeId destination, unsigned flits);

    void count(const Packet& delivered) const {
        if (packet_stats != nullptr) packet_stats->add(delivered);
    }

    /// Makes `shares`, unless that is done.
    void share_by_weight();

    std::shared_ptr<FairShares> shares;  ///< Null while no initiator has a weight.
    PacketStats* packet_stats = nullptr;
    AddressMap map;
    std::deque<Source> sources;
    std::vector<std::string> receiver_names;
    std::vector<TargetPort*> targets;  ///< By receiver.
    std::vector<InitiatorPort*> initiators;
    std::map<std::pair<NodeId, unsigned>, Receiver*> message_ports;  ///< By node and channel.

private:
    Network& network_;
    const sc_core::sc_simcontext& kernel_;
    Divider period_;
    bool fast_;
    Ticks first_edge_;
    std::map<RouterId, std::vector<unsigned>> hops_from_;
};

}  // namespace weft
