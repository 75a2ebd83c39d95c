// Verilog as a device type. Bytes written to it go through crc32.v; a read of 4 bytes takes their CRC.

// The lint runs without Verilator too.
#if __has_include(<Vcrc32.h>)
// It comes before SystemC's headers, or Verilator would look for its time there.
#include <Vcrc32.h>
#include <tlm_utils/simple_target_socket.h>

#include <cstring>

#include <weft/device/device.hpp>

namespace {

class Crc32 final : public weft::Device {
public:
    explicit Crc32(weft::BuildContext& context) : period_{context.period()} {
        socket_.register_b_transport(this, &Crc32::access);
        context.target({.calls = weft::Calls::blocking}).socket.bind(socket_);
        tick(true, 0);
    }

private:
    void access(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
        const unsigned length = payload.get_data_length();
        if (payload.get_byte_enable_ptr() != nullptr || (!payload.is_write() && length != sizeof rtl_.crc)) {
            return payload.set_response_status(tlm::TLM_GENERIC_ERROR_RESPONSE);
        }
        if (payload.is_write()) {
            for (unsigned i = 0; i < length; ++i) tick(false, payload.get_data_ptr()[i]);
            delay += length * period_;
        } else if (payload.is_read()) {
            std::memcpy(payload.get_data_ptr(), &rtl_.crc, length);
            tick(true, 0);
            delay += period_;
        }
        payload.set_response_status(tlm::TLM_OK_RESPONSE);
    }

    /// The design is clocked only while it has work, so an idle platform still runs out of events.
    void tick(bool clear, std::uint8_t data) {
        rtl_.clear = clear ? 1 : 0;
        rtl_.data = data;
        for (const int level : {0, 1}) {
            rtl_.clock = level;
            rtl_.eval();
        }
    }

    tlm_utils::simple_target_socket<Crc32> socket_{"socket"};
    sc_core::sc_time period_;
    VerilatedContext verilator_;
    Vcrc32 rtl_{&verilator_};
};

class Crc32Spec final : public weft::DeviceSpec {
public:
    weft::Settings settings() override { return weft::range_settings(range_); }
    [[nodiscard]] weft::Outline outline() const override { return {.range = range_}; }

    [[nodiscard]] std::unique_ptr<weft::Device> build(weft::BuildContext& context) const override {
        return std::make_unique<Crc32>(context);
    }

private:
    weft::AddressRange range_{0, 0x1000};
};

}  // namespace

void weft_add_device_types(weft::DeviceTypes& types) {
    types.push_back(weft::device_type<Crc32Spec>("crc32", "A CRC-32 unit, written in Verilog."));
}
#endif
