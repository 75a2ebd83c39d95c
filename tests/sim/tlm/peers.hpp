#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <systemc>
#include <tlm>
#include <vector>

#include <weft/core/random.hpp>

// Base-protocol initiators and targets in every legal style, and a monitor of the rules between them.
namespace weft::test {

using Payload = tlm::tlm_generic_payload;
using Bytes = std::vector<std::uint8_t>;
using sc_core::sc_time;

/// For use within `isolated`, where a failure must be thrown.
inline void expect(bool holds, const std::string& what) {
    if (!holds)
        throw std::runtime_error{"at " + sc_core::sc_time_stamp().to_string() + ", expected: " + what};
}

inline sc_time ns(double count) {
    return {count, sc_core::SC_NS};
}

/// A foreign extension, which every target answers by setting `echo` to `id` + 1.
struct Stamp : tlm::tlm_extension<Stamp> {
    [[nodiscard]] tlm_extension_base* clone() const override { return new Stamp{*this}; }
    void copy_from(const tlm_extension_base& other) override { *this = static_cast<const Stamp&>(other); }

    std::uint64_t id = 0;
    std::uint64_t echo = 0;
};

/// Checks one hop against the base protocol, and passes each call on.
class Monitor : public sc_core::sc_module,
                public tlm::tlm_fw_transport_if<>,
                public tlm::tlm_bw_transport_if<> {
public:
    explicit Monitor(const sc_core::sc_module_name& name) : sc_module{name} {}

    bool weft_requests = false;  ///< Whether Weft is the hop's initiator, or else its target.

    [[nodiscard]] bool is_quiet() const { return hops_.empty() && blocking_ == 0; }

    void b_transport(Payload& payload, sc_time& delay) override;
    tlm::tlm_sync_enum nb_transport_fw(Payload& payload, tlm::tlm_phase& phase, sc_time& delay) override;
    tlm::tlm_sync_enum nb_transport_bw(Payload& payload, tlm::tlm_phase& phase, sc_time& delay) override;
    bool get_direct_mem_ptr(Payload& payload, tlm::tlm_dmi& dmi) override {
        return forward().get_direct_mem_ptr(payload, dmi);
    }
    unsigned transport_dbg(Payload& payload) override { return forward().transport_dbg(payload); }
    void invalidate_direct_mem_ptr(sc_dt::uint64 first, sc_dt::uint64 last) override {
        backward().invalidate_direct_mem_ptr(first, last);
    }

private:
    struct Hop {
        tlm::tlm_phase phase;
        sc_time time;
    };

    virtual tlm::tlm_fw_transport_if<>& forward() = 0;
    virtual tlm::tlm_bw_transport_if<>& backward() = 0;

    void check(bool holds, const char* rule) const;
    void check_fresh(const Payload& payload) const;
    void move(const Payload& payload, const tlm::tlm_phase& phase, const sc_time& delay);
    tlm::tlm_sync_enum pass(Payload& payload, tlm::tlm_phase& phase, sc_time& delay,
                            const std::function<tlm::tlm_sync_enum()>& call);

    std::map<const Payload*, Hop> hops_;
    const Payload* request_ = nullptr;
    const Payload* response_ = nullptr;
    sc_time request_ended_;
    sc_time response_ended_;
    unsigned blocking_ = 0;
    bool in_call_ = false;
};

/// A monitor between sockets of any two widths.
template <unsigned In, unsigned Out>
struct MonitorOf final : Monitor {
    tlm::tlm_target_socket<In> in{"in"};
    tlm::tlm_initiator_socket<Out> out{"out"};

    explicit MonitorOf(const sc_core::sc_module_name& name) : Monitor{name} {
        in.bind(*this);
        out.bind(*this);
    }
    tlm::tlm_fw_transport_if<>& forward() override { return *out.operator->(); }
    tlm::tlm_bw_transport_if<>& backward() override { return *in.operator->(); }
};

/// A transaction with its own buffers.
struct Access : Payload {
    Access() { set_extension(new Stamp); }

    void set(tlm::tlm_command command, std::uint64_t address, Bytes bytes);
    [[nodiscard]] Stamp& stamp() const { return *get_extension<Stamp>(); }

    Bytes data;
    Bytes enables;
    std::function<void(Access&)> on_response;
};

enum class Ending { completed, updated, later, any };

class Initiator final : public sc_core::sc_module,
                        private tlm::tlm_bw_transport_if<>,
                        private tlm::tlm_mm_interface {
public:
    tlm::tlm_initiator_socket<32> socket{"socket"};

    explicit Initiator(const sc_core::sc_module_name& name, Ending ending = Ending::completed,
                       std::uint64_t seed = 1);

    /// From the pool, with one reference.
    Access& allocate();
    [[nodiscard]] std::size_t payloads_out() const { return all_.size() - spare_.size(); }

    /// From a thread: sends a non-blocking request, and waits for its end.
    void request(Access& access, sc_time delay = sc_core::SC_ZERO_TIME);

    std::vector<std::pair<std::uint64_t, std::uint64_t>> invalidated;
    sc_time hold;  ///< If set, how long each END_RESP is kept back.

private:
    tlm::tlm_sync_enum nb_transport_bw(Payload& payload, tlm::tlm_phase& phase, sc_time& delay) override;
    void invalidate_direct_mem_ptr(sc_dt::uint64 first, sc_dt::uint64 last) override {
        invalidated.emplace_back(first, last);
    }
    void free(Payload* payload) override { spare_.push_back(static_cast<Access*>(payload)); }
    void end_response();

    Ending ending_;
    Random random_;
    std::deque<Access> all_;
    std::vector<Access*> spare_;
    Payload* request_ = nullptr;
    Payload* response_ = nullptr;
    sc_core::sc_event request_ended_;
    sc_core::sc_event response_due_;
};

enum class Answer { completed, begin_response, end_request, end_request_later, no_end_request, any };
enum class Plug { raw, simple_blocking, simple_non_blocking, passthrough_blocking, passthrough_non_blocking };

struct TargetStyle {
    Plug plug = Plug::raw;
    Answer answer = Answer::end_request;
    std::optional<sc_time> latency;  ///< If unset, every delay is random and responses overtake each other.
    std::uint64_t seed = 1;
};

/// A memory that serves each request as it comes. Touching a faulty address is an error, but moves the data.
class Target final : public sc_core::sc_module, private tlm::tlm_fw_transport_if<> {
public:
    Target(const sc_core::sc_module_name& name, const TargetStyle& style);

    static bool is_faulty(std::uint64_t address) { return address % 1024 == 1000; }

    tlm::tlm_base_target_socket_b<32>& socket() { return *socket_; }
    tlm::tlm_bw_transport_if<>& backward() { return *backward_(); }

    std::map<std::uint64_t, std::uint8_t> bytes;
    std::vector<std::pair<std::uint64_t, unsigned>> seen;  ///< Each request's address and length.
    std::function<bool(Payload&, tlm::tlm_dmi&)> on_dmi;

private:
    template <class Socket>
    Socket& make_socket();

    void b_transport(Payload& payload, sc_time& delay) override;
    tlm::tlm_sync_enum nb_transport_fw(Payload& payload, tlm::tlm_phase& phase, sc_time& delay) override;
    bool get_direct_mem_ptr(Payload& payload, tlm::tlm_dmi& dmi) override { return on_dmi(payload, dmi); }
    unsigned transport_dbg(Payload& /*payload*/) override { return 0; }

    sc_time pause();
    void execute(Payload& payload);
    void after(const sc_time& delay, std::function<void()> action);
    void end_request_then_respond(Payload& payload, const sc_time& delay);
    void respond_after(Payload& payload, const sc_time& delay);
    void respond();

    TargetStyle style_;
    Random random_;
    std::unique_ptr<tlm::tlm_base_target_socket_b<32>> socket_;
    std::function<tlm::tlm_bw_transport_if<>*()> backward_;
    std::multimap<sc_time, std::function<void()>> agenda_;
    sc_core::sc_event due_;
    std::deque<Payload*> responses_;
    const Payload* request_ = nullptr;
    bool responding_ = false;
};

}  // namespace weft::test
