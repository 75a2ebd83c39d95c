#include <fmt/format.h>
#include <tlm_utils/simple_target_socket.h>

#include <array>
#include <boost/endian/conversion.hpp>

#include "testbenches/devices/device_types.hpp"
#include "testbenches/devices/master.hpp"

namespace weft {
namespace {

/// Copies bursts: each is written as soon as it has been read. docs/devices.md has the registers.
class Dma final : public Master {
public:
    Dma(BuildContext& context, unsigned burst, unsigned most) : Master{context}, burst_{burst}, most_{most} {
        socket_.register_b_transport(this, &Dma::access);
        TargetOptions options;
        options.calls = Calls::blocking;
        context.target(options).socket.bind(socket_);
    }

    [[nodiscard]] std::string waiting_for() const override {
        return outstanding() != 0 || (registers_[status] == busy && !stopped()) ? "the end of a copy" : "";
    }

    void report(DeviceReport& report) override {
        Master::report(report);
        report.add("copies", copies_, "finished copies");
    }

private:
    enum Register : unsigned {
        source_low,
        source_high,
        destination_low,
        destination_high,
        length,
        control,
        status,
        count
    };
    enum Status : std::uint32_t { busy = 1, done = 2, failed = 4 };

    void access(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
        const std::uint64_t index = payload.get_address() / 4;
        if (index >= count || payload.get_address() % 4 != 0)
            return payload.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
        if (payload.get_data_length() != 4) return payload.set_response_status(tlm::TLM_BURST_ERROR_RESPONSE);
        if (payload.get_byte_enable_ptr() != nullptr)
            return payload.set_response_status(tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE);
        // A caller that runs ahead must neither start a copy early nor see an old status.
        if (delay != sc_core::SC_ZERO_TIME) wait(std::exchange(delay, sc_core::SC_ZERO_TIME));
        if (payload.is_read()) boost::endian::store_little_u32(payload.get_data_ptr(), registers_[index]);
        if (payload.is_write()) {
            if (index == status || registers_[status] == busy)
                return payload.set_response_status(tlm::TLM_COMMAND_ERROR_RESPONSE);
            registers_[index] = boost::endian::load_little_u32(payload.get_data_ptr());
            if ((std::exchange(registers_[control], 0) & 1U) != 0) begin_copy();
        }
        payload.set_response_status(tlm::TLM_OK_RESPONSE);
    }

    void begin_copy() {
        registers_[status] = busy;
        offset_ = 0;
        has_failed_ = false;
        wake_at(0);
    }

    [[nodiscard]] std::uint64_t address(Register low) const {
        return std::uint64_t{registers_[low + 1]} << 32U | registers_[low];
    }

    void advance() override {
        if (registers_[status] != busy) return;
        while (!has_failed_ && offset_ < registers_[length] && outstanding() < most_) {
            const unsigned bytes = std::min(burst_, registers_[length] - offset_);
            send(request(tlm::TLM_READ_COMMAND, address(source_low) + offset_, bytes, offset_));
            offset_ += bytes;
        }
        if (outstanding() != 0) return;
        registers_[status] = has_failed_ ? failed : done;
        copies_ += has_failed_ ? 0 : 1;
    }

    void answered(const Request& answer) override {
        has_failed_ |= answer.is_response_error();
        if (has_failed_ || answer.is_write()) return;
        Request& write = request(tlm::TLM_WRITE_COMMAND, address(destination_low) + answer.tag,
                                 answer.get_data_length(), 0);
        std::ranges::copy(answer.bytes, write.bytes.begin());
        send(write);
    }

    tlm_utils::simple_target_socket<Dma> socket_{"registers"};
    std::array<std::uint32_t, count> registers_{};
    unsigned burst_;
    unsigned most_;
    std::uint32_t offset_ = 0;
    bool has_failed_ = false;
    unsigned copies_ = 0;
};

class DmaSpec final : public DeviceSpec {
public:
    Settings settings() override {
        return range_settings(range_) +=
               {{"burst", "", field::bytes(burst_, 1, Master::most_burst_bytes),
                 "The size of its transactions."},
                {"outstanding", "", field::integer(outstanding_, 1, Master::most_outstanding),
                 "The most bursts under way."}};
    }

    [[nodiscard]] Outline outline() const override { return {.range = range_}; }

    [[nodiscard]] std::unique_ptr<Device> build(BuildContext& context) const override {
        return std::make_unique<Dma>(context, burst_, outstanding_);
    }

private:
    AddressRange range_{0, 0x1000};
    unsigned burst_ = 256;
    unsigned outstanding_ = 8;
};

}  // namespace

DeviceType dma_type() {
    return device_type<DmaSpec>("dma", "Copies memory, as software programs it through registers.");
}

}  // namespace weft
