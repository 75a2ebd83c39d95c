#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "testbenches/measurement/measurement_spec.hpp"
#include "testbenches/measurement/meter.hpp"
#include "testbenches/trace/netrace_reader.hpp"
#include "testbenches/trace/trace_spec.hpp"

namespace weft {

/// Streams a Netrace file through a network. A packet is created in its own cycle, or in the one after the
/// last packet that it depends on has arrived.
class TraceReplay final : private PacketSink {
public:
    TraceReplay(Network& network, const TraceSpec& spec, ProgressListener listener);

    RunResult measure(const MeasurementSpec& spec);

private:
    struct Dependent {
        unsigned waits = 0;
        std::optional<Packet> packet;  ///< Empty until it has been read.
    };

    void read_next();
    void read_until(Cycle horizon);
    void admit_next();
    void receive(const Packet& packet) override;
    void lose(const Packet& packet) override;
    void release_dependents(const Packet& packet);
    [[nodiscard]] std::uint64_t outstanding() const { return read_ - meter_.delivered() - meter_.lost(); }

    Network& network_;
    TraceSpec spec_;
    NetraceReader reader_;
    Meter meter_;
    TracePacket next_;
    bool has_next_ = false;
    Cycle end_ = never;  ///< Packets from this cycle on are left out.
    std::uint64_t read_ = 0;
    std::unordered_map<std::uint64_t, Dependent> waiting_;                      ///< By packet id.
    std::unordered_map<std::uint64_t, std::vector<std::uint32_t>> dependents_;  ///< Of undelivered packets.
};

}  // namespace weft
