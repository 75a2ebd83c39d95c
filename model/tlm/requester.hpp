#pragma once

#include <memory>

#include <weft/tlm/target_port.hpp>

namespace weft {

/// Takes one socket's transactions to their targets and back: decodes, splits, sends, merges and counts.
class Requester final : private Sender {
public:
    Requester(Interconnect& interconnect, const std::string& name, NodeId node,
              const InitiatorOptions& options);

    /// Sends a transaction that is due now. If any of it is unmapped, sets its status and returns false.
    bool start(Transaction& transaction);

    /// At the fast level, carries a blocking call by adding to its delay, with no event. Returns false, with
    /// nothing changed, if the call must be split or refused, or cannot stay a blocking one.
    bool pass_through(Payload& payload, sc_core::sc_time& delay);

    /// Whether an address leads to a target that cannot be called from the initiator's thread just now.
    [[nodiscard]] bool must_wait_for(std::uint64_t address) const;

    /// At the fast level, answers a blocking call with an address error.
    void refuse(Payload& payload, sc_core::sc_time& delay);

    /// Whether a transaction is all mapped, and too long for one piece.
    [[nodiscard]] bool needs_splitting(const Payload& payload) const;

    /// Cuts off the next piece of such a transaction. PartPool::merge() takes it back.
    Payload& cut(const Payload& whole, Splitter& rest);

    /// Records that the initiator gets its response now.
    void show_response(const Transaction& transaction);

    /// The target at a destination, unless there is none or its socket is unbound.
    [[nodiscard]] TargetPort* target_at(const Destination& destination) const {
        if (destination.target == Destination::unmapped) return nullptr;
        TargetPort* target = interconnect_.targets[destination.target];
        return target->is_bound() ? target : nullptr;
    }

    /// The network's share of a lone access of one byte.
    [[nodiscard]] sc_core::sc_time round_trip(const TargetPort& target, tlm::tlm_command command) const;

    [[nodiscard]] bool allows_dmi() const { return allows_dmi_; }
    void trace(sc_core::sc_trace_file* file, const std::string& scope);

private:
    /// The target that takes the whole of a payload in one piece, if there is one.
    [[nodiscard]] TargetPort* sole_target(const Payload& payload, const Destination& destination) const;

    void send_piece(Transaction& whole, Payload& payload, const Destination& destination);
    void send_parts(Transaction& whole);
    void replied(Transfer& transfer) override;
    void close(Payload& payload, const Receiver& target, const Passage& passage);

    Interconnect& interconnect_;
    unsigned window_;
    bool allows_dmi_;
    Regulator regulator_;
    double weight_;  ///< 0 if its urgency sets its place instead.
    decltype(InitiatorOptions::observer) observer_;
    std::unique_ptr<TransactionTrace> trace_;
    Pool<Piece> pieces_;
    PartPool parts_;
};

}  // namespace weft
