#pragma once

#include <deque>
#include <unordered_map>

#include <weft/tlm/requester.hpp>

// The two ways in which an initiator's requests enter the network.
namespace weft {

/// Takes blocking calls, any number at a time.
class BlockingEntry {
public:
    BlockingEntry(const Interconnect& interconnect, Requester& requester)
        : interconnect_{interconnect}, requester_{requester} {}

    void transport(Payload& payload, sc_core::sc_time& delay) {
        if (!interconnect_.is_fast()) return wait_for_network(payload, delay);
        if (!requester_.pass_through(payload, delay)) transport_irregular(payload, delay);
    }

private:
    /// It serves as the memory manager of a payload that has none and leaves by a non-blocking call.
    struct Call final : Transaction, tlm::tlm_mm_interface {
        void progressed() override;
        void lend_manager() override;
        void free(Payload* lent) override;

        bool manages = false;
        sc_core::sc_event wake;
    };

    void transport_irregular(Payload& payload, sc_core::sc_time& delay);
    void wait_for_network(Payload& payload, sc_core::sc_time& delay);

    const Interconnect& interconnect_;
    Requester& requester_;
    Pool<Call> calls_;
};

/// Takes non-blocking calls. It always answers a request with TLM_ACCEPTED, then END_REQ and BEGIN_RESP on
/// the backward path with no delay, which is the sequence that initiators most surely cope with.
class NonBlockingEntry {
public:
    using Backward = sc_core::sc_port_b<tlm::tlm_bw_transport_if<>>;

    NonBlockingEntry(const Interconnect& interconnect, Requester& requester, std::string name,
                     const InitiatorOptions& options);

    void connect(Backward& backward) { backward_ = &backward; }
    tlm::tlm_sync_enum forward(Payload& payload, const tlm::tlm_phase& phase, const sc_core::sc_time& delay);

private:
    /// A place in the reorder buffer.
    struct Slot final : Transaction {
        void progressed() override { entry->progressed(*this); }

        NonBlockingEntry* entry = nullptr;
        std::uint64_t id = 0;
        Slot* next_of_id = nullptr;
        unsigned awaited = 0;  ///< Of two things: its own response, and the turn of its ID.
    };

    void begin_request(Payload& payload, const sc_core::sc_time& delay);
    void serve_request();
    void take_turn(Slot& slot);
    void progressed(Slot& slot);
    void release_in_order(Slot& first);
    void serve_responses();
    void end_response(const sc_core::sc_time& delay);

    const Interconnect& interconnect_;
    Requester& requester_;
    Backward* backward_ = nullptr;
    std::string name_;
    decltype(InitiatorOptions::id_of) id_of_;
    Pool<Slot> slots_;
    unsigned vacancies_;
    std::unordered_map<std::uint64_t, Slot*> newest_of_id_;

    Slot* request_ = nullptr;  ///< The one whose END_REQ is still to be sent.
    Ticks request_due_ = 0;
    sc_core::sc_event wake_request_;

    std::deque<Slot*> responses_;
    Slot* response_ = nullptr;      ///< The one whose END_RESP is still to come.
    bool response_ending_ = false;  ///< Whether an END_RESP has come that takes effect at response_due_.
    Ticks response_due_ = 0;
    sc_core::sc_event wake_responses_;
};

}  // namespace weft
