#pragma once

#include <functional>
#include <list>
#include <memory>
#include <unordered_map>

#include "testbenches/coherence/cache_lines.hpp"
#include "testbenches/coherence/trackers.hpp"

namespace weft::coherence {

/// The memory behind a home. It answers each call later, with HomeController::memory_done().
class Backing {
public:
    virtual ~Backing() = default;

    /// Reads or writes the bytes of `message`.
    virtual void access(Intent intent, const Message& message) = 0;
};

/// Locks to read and to write may be held together, and leave the order of their accesses to the memory.
enum class Lock { read, write, read_alone, write_alone };

/// A memory's side of the MESI protocol. It serves one request per line at a time, and starts the next only
/// when every message of that one has arrived. So no order of delivery can confuse it.
class HomeController final : public Agent {
public:
    HomeController(std::uint32_t node, std::unique_ptr<Tracker> tracker, Post& post, Backing& memory);

    void receive(const Message& message) override;
    void memory_done(Intent intent, const Message& message);

    /// For an access that passes no cache. Calls `ready`, perhaps at once, when the memory has the line's
    /// latest bytes and no cache may write it, nor read it if the lock is to write. That holds until
    /// unlock().
    void lock(Address line, Lock lock, std::function<void()> ready);
    void unlock(Address line) { arrived(line); }

    /// The reservations of cores that have no cache: a ticket is good until its line may have been written.
    std::uint64_t reserve(Address line);
    [[nodiscard]] bool honours(Address line, std::uint64_t ticket) const;
    void break_reservations(Address line) { tickets_.erase(line); }

private:
    /// A cache's request, or a lock, which has no sender.
    struct Request {
        Message message;
        std::function<void()> ready;
        bool admits_locks = false;
    };

    struct Queue {
        std::list<Request> requests;  ///< The first is being served.
        unsigned awaited = 0;         ///< Messages, memory accesses and unlocks.
    };

    void enqueue(Request request);
    void arrived(Address line);
    void advance(Address line, Queue& queue);

    // Each returns the number of things to await.
    unsigned begin(const Message& request);
    unsigned begin_read(const Message& request, Holders& holders);
    unsigned begin_write(const Message& request, Holders& holders);
    unsigned begin_put(const Message& request, Holders& holders);

    void forward(Kind kind, Agent& holder, const Message& request);

    std::unique_ptr<Tracker> tracker_;
    Post& post_;
    Backing& memory_;
    std::unordered_map<Address, Queue> queues_;
    std::unordered_map<Address, std::uint64_t> tickets_;
    std::uint64_t last_ticket_ = 0;
};

}  // namespace weft::coherence
