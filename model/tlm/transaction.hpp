#pragma once

#include <weft/tlm/packetizer.hpp>
#include <weft/tlm/splitter.hpp>

namespace weft {

/// An initiator's payload from its request to its response. It crosses the network in one piece or more.
struct Transaction {
    virtual ~Transaction() = default;

    /// Called when a piece has been answered.
    virtual void progressed() = 0;

    /// Called before a non-blocking call with a payload that has no memory manager.
    virtual void lend_manager() {}

    [[nodiscard]] bool all_sent() const { return !is_split || rest.done(); }
    [[nodiscard]] bool done() const { return all_sent() && pieces_out == 0; }

    Payload* payload = nullptr;
    std::uint64_t address = 0;  ///< As the initiator gave it.
    Ticks start = 0;
    bool is_blocking = false;
    bool is_split = false;
    unsigned pieces_out = 0;
    Splitter rest;
    tlm::tlm_response_status status = tlm::TLM_OK_RESPONSE;  ///< Of its parts so far.
};

/// What one target gets of a transaction.
struct Piece : Transfer {
    Transaction* whole = nullptr;
    Payload* payload = nullptr;
    std::uint64_t address = 0;  ///< As the target sees it.
    bool has_begun = false;
};

inline unsigned request_bytes(const Payload& payload) {
    return payload.is_write() ? payload.get_data_length() : 0;
}

inline unsigned response_bytes(const Payload& payload) {
    return payload.is_read() ? payload.get_data_length() : 0;
}

}  // namespace weft
