#pragma once

#include <memory>
#include <optional>

#include <weft/tlm/exits.hpp>
#include <weft/tlm/gate.hpp>
#include <weft/tlm/transaction_trace.hpp>

namespace weft {

/// Reports a peer's breach of the base protocol as a SystemC error.
void report_violation(const std::string& socket, const std::string& what);

/// The base protocol toward one target.
class TargetPort final : public Receiver, public tlm::tlm_bw_transport_if<> {
public:
    using Forward = sc_core::sc_port_b<tlm::tlm_fw_transport_if<>>;

    TargetPort(Interconnect& interconnect, std::string name, NodeId node, const TargetOptions& options);

    void connect(Forward& forward) { forward_ = &forward; }
    void add_range(const AddressRange& range);
    void trace(sc_core::sc_trace_file* file);

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] bool is_bound() const { return forward_->get_interface() != nullptr; }
    [[nodiscard]] tlm::tlm_fw_transport_if<>& target() const { return *forward_->operator->(); }

    /// Its range, if it is cacheable.
    [[nodiscard]] const std::optional<AddressRange>& cacheable_range() const { return cacheable_range_; }
    void set_gate(Gate& gate) { gate_ = &gate; }
    [[nodiscard]] bool is_gated() const { return gate_ != nullptr; }
    unsigned debug(Payload& payload);

    [[nodiscard]] std::int64_t precedence() const { return precedence_; }

    /// One less than the longest burst, which is a power of two.
    [[nodiscard]] std::uint64_t burst_mask() const { return burst_mask_; }

    /// Whether a request that came by a blocking call, or did not, leaves by one. The two kinds of call are
    /// never open together: a socket that converts one into the other would break the exclusion rule.
    [[nodiscard]] bool leaves_blocking(bool came_blocking) const {
        if (calls_ != Calls::automatic) return calls_ == Calls::blocking;
        return came_blocking ? !non_blocking_.busy() : blocking_.busy() || direct_calls_ != 0;
    }

    /// Calls the target from the initiator's thread. False if its socket turns out to take no such call.
    bool call_directly(Payload& payload, sc_core::sc_time& delay);

    // For the exits. A call gives no result if the socket turns out to take none of its kind.
    void begin(Piece& piece);
    bool call(Payload& payload, sc_core::sc_time& delay);
    std::optional<tlm::tlm_sync_enum> call(Payload& payload, tlm::tlm_phase& phase, sc_core::sc_time& delay);
    void dispatch(Piece& piece);
    void finish(Piece& piece, const sc_core::sc_time& delay);
    void respond(Piece& piece, const sc_core::sc_time& delay);

    tlm::tlm_sync_enum nb_transport_bw(Payload& payload, tlm::tlm_phase& phase,
                                       sc_core::sc_time& delay) override {
        return non_blocking_.backward(payload, phase, delay);
    }
    void invalidate_direct_mem_ptr(sc_dt::uint64 first, sc_dt::uint64 last) override;

private:
    void deliver(Transfer& transfer) override;
    bool switch_to(Calls calls, const sc_core::sc_report& report);

    Interconnect& interconnect_;
    Forward* forward_ = nullptr;
    Gate* gate_ = nullptr;
    std::uint64_t burst_mask_;
    Calls calls_;
    unsigned direct_calls_ = 0;
    std::int64_t precedence_ = 0;
    std::unique_ptr<TransactionTrace> trace_;
    NonBlockingExit non_blocking_;
    BlockingExit blocking_{*this};
    std::string name_;
    bool is_cacheable_;
    std::optional<AddressRange> cacheable_range_;
};

}  // namespace weft
