#pragma once

#include <deque>
#include <vector>

#include <weft/device/device.hpp>
#include <weft/tlm/pool.hpp>

namespace weft {

/// A device that keeps many non-blocking transactions under way, with no thread.
class Master : public Device, protected tlm::tlm_bw_transport_if<>, private tlm::tlm_mm_interface {
public:
    static constexpr unsigned most_outstanding = 4096;
    static constexpr unsigned most_burst_bytes = 1U << 16U;

    void stop() override { stopped_ = true; }

    /// Any error response is a fault.
    void report(DeviceReport& report) override;

protected:
    struct Request : tlm::tlm_generic_payload {
        std::vector<std::uint8_t> bytes;
        std::uint64_t address = 0;  ///< The network changes the payload's own.
        std::uint64_t tag = 0;
    };

    explicit Master(BuildContext& context);

    /// Sends what is due. It is called at time 0, after each response, and at the time given to wake_at().
    virtual void advance() = 0;
    virtual void answered(const Request& request) = 0;

    Request& request(tlm::tlm_command command, std::uint64_t address, unsigned bytes, std::uint64_t tag);
    void send(Request& request);

    /// Sends a request that takes the usual time, but changes no byte: the target may hold a program.
    void send_hollow(Request& request);

    /// At the first clock edge that is after now and not before `seconds`. Each advance() must ask anew.
    void wake_at(double seconds);

    [[nodiscard]] static double now() { return sc_core::sc_time_stamp().to_seconds(); }
    [[nodiscard]] unsigned outstanding() const { return outstanding_; }
    [[nodiscard]] bool stopped() const { return stopped_; }

private:
    tlm::tlm_sync_enum nb_transport_bw(tlm::tlm_generic_payload& payload, tlm::tlm_phase& phase,
                                       sc_core::sc_time& delay) override;
    void invalidate_direct_mem_ptr(sc_dt::uint64 /*first*/, sc_dt::uint64 /*last*/) override {}
    void free(tlm::tlm_generic_payload* payload) override;
    void start_of_simulation() override { wake_.notify(sc_core::SC_ZERO_TIME); }

    void begin_request();
    void resume();

    tlm::tlm_initiator_socket<> socket_{"socket"};
    sc_core::sc_time period_;
    sc_core::sc_event wake_;
    Pool<Request> requests_;
    std::deque<Request*> unaccepted_;  ///< The first awaits its END_REQ.
    unsigned outstanding_ = 0;
    bool stopped_ = false;
    std::uint8_t disabled_ = TLM_BYTE_DISABLED;
    std::uint64_t errors_ = 0;
    std::string first_error_;
};

}  // namespace weft
