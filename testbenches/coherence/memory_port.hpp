#pragma once

#include <optional>
#include <span>
#include <string>
#include <tlm>

#include "testbenches/coherence/atomic_extension.hpp"
#include "testbenches/coherence/cache_controller.hpp"
#include "testbenches/coherence/domain.hpp"

namespace weft::coherence {

/// A processor's way to memory: through its cache where that may hold the address, or else by blocking
/// transport. Call it from one thread, with aligned addresses. No result, or false, means that refusal() has
/// the reason. `ahead` is how far the caller has run ahead of SystemC's time: a hit leaves it as it is, and
/// anything else waits it out first.
class MemoryPort {
public:
    using Word = std::uint32_t;
    using Socket = sc_core::sc_port_b<tlm::tlm_fw_transport_if<>>;

    MemoryPort(Domain& domain, std::uint32_t node, unsigned cache_bytes, unsigned ways, Socket& socket);
    ~MemoryPort();

    CacheController& cache() { return cache_; }
    void never_cache(Word address) { uncached_line_ = line_of(address); }

    std::optional<Word> load(Word address, unsigned size, sc_core::sc_time& ahead);
    bool store(Word address, unsigned size, Word value, sc_core::sc_time& ahead);

    /// The old word, or for a conditional store 0 if it succeeded and 1 if not.
    std::optional<Word> atomic(Atomic operation, Word address, Word operand, sc_core::sc_time& ahead);

    /// Goes past the cache, and sees what any cache has written.
    bool transport(tlm::tlm_command command, Word address, std::span<std::byte> bytes,
                   sc_core::sc_time& ahead);

    [[nodiscard]] const std::string& refusal() const { return refusal_; }

private:
    /// The cache's line, after a miss if need be. None if the address is not for the cache.
    Line* cached(Word address, Intent intent, sc_core::sc_time& ahead);
    std::optional<Word> atomic_at_home(Atomic operation, Word address, Word operand, sc_core::sc_time& ahead);

    Domain& domain_;
    Socket& socket_;
    sc_core::sc_event filled_;
    CacheController cache_;
    std::optional<Address> uncached_line_;
    std::optional<Word> reserved_address_;
    AtomicExtension extension_;
    tlm::tlm_generic_payload payload_;
    std::string refusal_;
};

}  // namespace weft::coherence
