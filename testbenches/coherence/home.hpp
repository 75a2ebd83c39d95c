#pragma once

#include <deque>
#include <unordered_map>

#include "testbenches/coherence/atomic_extension.hpp"
#include "testbenches/coherence/home_controller.hpp"
#include "testbenches/coherence/memory_caller.hpp"

namespace weft::coherence {

/// Where a memory's lines are kept coherent, at its node. It serves the caches from the memory, holds any
/// other access back until the caches have given its lines up, and carries out the atomics of cores that
/// have no cache.
class Home final : private Gate, private Backing {
public:
    Home(TargetPort& port, std::unique_ptr<Tracker> tracker, Post& post,
         const std::vector<CacheController*>& caches);

    Agent& agent() { return controller_; }

private:
    /// An access that came past no cache.
    struct Visit {
        Piece* piece = nullptr;
        AtomicExtension* atomic = nullptr;
        Address first_line = 0;
        unsigned lines = 0;
        unsigned unlocked = 0;
        std::array<std::uint8_t, 4> word{};
    };

    void arrive(Piece& piece) override;
    void leave(Piece& piece, const sc_core::sc_time& delay) override;
    void debugged(Payload& payload, std::uint64_t address, unsigned bytes) override;
    void access(Intent intent, const Message& message) override;

    void admit_in_order();
    void begin_atomic(Visit& visit);
    void modify(Visit& visit);
    void answer_atomic(Visit& visit);

    // Between the addresses of the initiators and those of the memory.
    [[nodiscard]] Address outer(Address inner) const;
    [[nodiscard]] Address inner(Address outer) const;

    TargetPort& port_;
    AddressRange range_;
    const std::vector<CacheController*>& caches_;
    HomeController controller_;
    MemoryCaller memory_;
    Pool<Message> line_accesses_;
    std::unordered_map<const Piece*, Visit> visits_;
    std::deque<Visit*> waiting_;
};

}  // namespace weft::coherence
