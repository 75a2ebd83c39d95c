#pragma once

#include <memory>
#include <string>
#include <systemc>
#include <vector>

#include <weft/config/network_spec.hpp>
#include <weft/router/collective_message.hpp>

namespace weft {

class Fabric;

/// The fields that NetworkSpec has too mean the same.
struct CollectiveSpec {
    std::string topology = "mesh:8x8";
    std::string routing{};  ///< Oblivious, and free of deadlock on one virtual channel.
    unsigned buffer = 8;    ///< At each input, and at each output.
    unsigned link_latency = 1;
    double clock_hertz = 1e9;
    Clocking clocking = Clocking::gated;
    bool combining = true;  ///< Of fetch-and-adds.
};

/// A physical network for collective operations on 64-bit values. Beside each link it has one in the
/// opposite direction, on which replies retrace their requests' routes.
///
/// Operations start in the upcoming cycle and return at once. All throw InputError for what cannot work.
class CollectiveNetwork : public sc_core::sc_module {
public:
    /// Associative and commutative.
    using Operation = std::function<std::uint64_t(std::uint64_t, std::uint64_t)>;
    using Group = std::size_t;

    CollectiveNetwork(const sc_core::sc_module_name& name, const CollectiveSpec& spec);
    ~CollectiveNetwork() override;

    [[nodiscard]] NodeId nodes() const;

    /// `listener` hears once of each destination. A broadcast includes its source.
    void multicast(NodeId source, std::vector<NodeId> destinations, std::uint64_t value,
                   DeliveryListener listener);
    void broadcast(NodeId source, std::uint64_t value, DeliveryListener listener);

    /// Lays a tree from the members to `root`.
    Group add_group(const std::vector<NodeId>& members, NodeId root, Operation operation = std::plus<>{});

    /// Once every member has given a value, each hears the result, and may then give the next.
    void reduce(Group group, NodeId member, std::uint64_t value, DeliveryListener listener);
    void barrier(Group group, NodeId member, DeliveryListener listener) {
        reduce(group, member, 0, std::move(listener));
    }

    /// Adds to a word at node `home`, which starts as 0. `listener` hears what it held before.
    void fetch_and_add(NodeId source, NodeId home, std::uint64_t address, std::uint64_t increment,
                       DeliveryListener listener);

    /// For a FabricProbe, or flit counts. The links for replies come after the topology's own, and node n
    /// sends and gets replies by interface nodes() + n.
    Fabric& fabric();

private:
    class Workings;
    std::unique_ptr<Workings> workings_;
};

}  // namespace weft
