#pragma once

#include <weft/tlm/transaction.hpp>

namespace weft {

/// Stands between the network and a memory whose bytes may be in caches. Nothing passes it by: the memory
/// grants no DMI, and takes no call from an initiator's thread.
class Gate {
public:
    virtual ~Gate() = default;

    /// A request has come, which the gate passes to TargetPort::dispatch() when it sees fit.
    virtual void arrive(Piece& piece) = 0;

    /// The memory has answered what the gate dispatched. The gate passes it to TargetPort::respond().
    virtual void leave(Piece& piece, const sc_core::sc_time& delay) = 0;

    /// A debug call has moved `bytes` from `address`, as the memory sees it.
    virtual void debugged(Payload& payload, std::uint64_t address, unsigned bytes) = 0;
};

}  // namespace weft
