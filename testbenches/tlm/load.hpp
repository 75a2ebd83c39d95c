#pragma once

#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include <systemc>
#include <vector>

#include <weft/core/random.hpp>
#include <weft/tlm/pool.hpp>

// Uniform traffic with no work behind it, for measuring an interconnect alone.
namespace weft {

struct LoadSpec {
    static constexpr unsigned target_bits = 20;  ///< Target n lies at n shifted left by this much.

    unsigned targets = 1;
    unsigned bytes = 64;
    sc_core::sc_time duration;
    sc_core::sc_time mean_gap;  ///< After each blocking transaction, or each non-blocking request.
    unsigned threads = 1;       ///< That make blocking calls. With 0, requests are non-blocking.
    sc_core::sc_time quantum;   ///< How far a thread may run ahead of the kernel.
};

/// Reads and writes at random targets, half and half.
class Load : public sc_core::sc_module, private tlm::tlm_mm_interface {
public:
    tlm_utils::simple_initiator_socket<Load> socket{"socket"};

    Load(const sc_core::sc_module_name& name, const LoadSpec& spec, unsigned index);

    /// Transactions that came back without an error.
    [[nodiscard]] std::uint64_t completed() const { return completed_; }

    /// The sum of the blocking transactions' latencies, as their callers saw them.
    [[nodiscard]] const sc_core::sc_time& time_blocked() const { return time_blocked_; }

private:
    void draw(tlm::tlm_generic_payload& payload);
    sc_core::sc_time gap();
    void run_blocking();
    void request();
    tlm::tlm_sync_enum backward(tlm::tlm_generic_payload& payload, tlm::tlm_phase& phase,
                                sc_core::sc_time& delay);
    void free(tlm::tlm_generic_payload* payload) override { payloads_.give_back(*payload); }

    LoadSpec spec_;
    Random random_;
    std::vector<std::uint8_t> data_;
    Pool<tlm::tlm_generic_payload> payloads_;
    const tlm::tlm_generic_payload* request_ = nullptr;
    sc_core::sc_event due_;
    std::uint64_t completed_ = 0;
    sc_core::sc_time time_blocked_;
};

/// Answers every call at once, and moves no data.
class NullTarget : public sc_core::sc_module {
public:
    tlm_utils::simple_target_socket<NullTarget> socket{"socket"};

    explicit NullTarget(const sc_core::sc_module_name& name);

private:
    void blocking(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
    tlm::tlm_sync_enum forward(tlm::tlm_generic_payload& payload, tlm::tlm_phase& phase,
                               sc_core::sc_time& delay);
};

}  // namespace weft
