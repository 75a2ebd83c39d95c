#pragma once

#include <deque>
#include <vector>

#include <weft/tlm/transaction.hpp>

// The two ways in which requests leave the network for a target.
namespace weft {

class TargetPort;

/// Makes non-blocking calls: one open request at a time, in order of arrival. It ends a response with a
/// forward END_RESP, as some targets overlook TLM_COMPLETED and others TLM_UPDATED.
class NonBlockingExit {
public:
    NonBlockingExit(const Interconnect& interconnect, TargetPort& port);

    [[nodiscard]] bool busy() const { return !waiting_.empty() || !open_.empty() || response_ != nullptr; }

    void push(Piece& piece);
    tlm::tlm_sync_enum backward(Payload& payload, const tlm::tlm_phase& phase, const sc_core::sc_time& delay);

private:
    void advance();
    void begin_request(Piece& piece);
    void end_request(const Payload& payload, const sc_core::sc_time& delay);
    Piece* take_response(const Payload& payload, const sc_core::sc_time& delay);
    void begin_response(const Payload& payload, const sc_core::sc_time& delay);
    void end_response();

    const Interconnect& interconnect_;
    TargetPort& port_;
    std::deque<Piece*> waiting_;
    std::deque<Piece*> open_;           ///< Those whose response is still to come.
    const Payload* request_ = nullptr;  ///< The one whose END_REQ is still to come.
    Ticks free_from_ = 0;
    sc_core::sc_event wake_;
    Piece* response_ = nullptr;  ///< The one whose END_RESP is still to be sent.
    sc_core::sc_event response_due_;
};

/// Makes blocking calls from threads of its own. Those that must keep their order take turns; the others
/// run side by side, as their initiators' threads would.
class BlockingExit {
public:
    explicit BlockingExit(TargetPort& port) : port_{port} {}

    [[nodiscard]] bool busy() const { return running_ != 0; }

    void push(Piece& piece);

private:
    struct Worker {
        Piece* piece = nullptr;
        sc_core::sc_event wake;
    };

    void start(Piece& piece);
    void work(Worker& worker);
    sc_core::sc_time call(Piece& piece);

    TargetPort& port_;
    std::deque<Piece*> in_turn_;  ///< The first is being served.
    std::deque<Worker> workers_;
    std::vector<Worker*> idle_;
    unsigned running_ = 0;
};

}  // namespace weft
