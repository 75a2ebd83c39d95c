// A device type from outside Weft: an accelerator that sums a vector of 32-bit words in memory.
// Its 32-bit registers: 0 the vector's address; 4 its length in words, which starts it; 8 the sum; 12 busy.

#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include <array>
#include <cstring>
#include <numeric>

#include <weft/device/device.hpp>

namespace {

class Accelerator final : public weft::Device {
public:
    Accelerator(weft::BuildContext& context, unsigned lanes)
        : context_{context}, time_per_word_{context.period() / lanes} {
        control_.register_b_transport(this, &Accelerator::access);
        context.target({.calls = weft::Calls::blocking}).socket.bind(control_);
        memory_.bind(context.initiator().socket);
        sc_core::sc_spawn([this] { run(); }, "run");
    }

    [[nodiscard]] std::string waiting_for() const override {
        return registers_[busy] != 0 ? "its vector" : "";
    }
    void report(weft::DeviceReport& report) override { report.add("words", words_, "words summed"); }

private:
    enum Register { address, length, sum, busy, count };
    static constexpr unsigned word_bytes = 4;

    void access(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
        const std::uint64_t index = payload.get_address() / word_bytes;
        const bool is_allowed = payload.is_read() || (index <= length && registers_[busy] == 0);
        if (!is_allowed || index >= count || payload.get_data_length() != word_bytes ||
            payload.get_byte_enable_ptr() != nullptr) {
            return payload.set_response_status(tlm::TLM_GENERIC_ERROR_RESPONSE);
        }
        if (payload.is_read()) std::memcpy(payload.get_data_ptr(), &registers_[index], word_bytes);
        if (payload.is_write()) std::memcpy(&registers_[index], payload.get_data_ptr(), word_bytes);
        if (payload.is_write() && index == length) {
            registers_[busy] = 1;
            start_.notify(delay);
        }
        payload.set_response_status(tlm::TLM_OK_RESPONSE);
    }

    void run() {
        for (;;) {
            wait(start_);
            registers_[sum] = 0;
            for (unsigned done = 0; done < registers_[length];) done += add_burst(done);
            registers_[busy] = 0;
        }
    }

    unsigned add_burst(unsigned first) {
        std::array<std::uint32_t, 64> burst{};
        const auto words = std::min<unsigned>(burst.size(), registers_[length] - first);
        tlm::tlm_generic_payload payload;
        payload.set_read();
        payload.set_address(registers_[address] + std::uint64_t{first} * word_bytes);
        payload.set_data_ptr(reinterpret_cast<unsigned char*>(burst.data()));
        payload.set_data_length(words * word_bytes);
        payload.set_streaming_width(words * word_bytes);
        sc_core::sc_time delay;
        memory_->b_transport(payload, delay);
        if (payload.is_response_error()) context_.end_run(false, context_.name() + " cannot read its vector");
        wait(delay + words * time_per_word_);
        registers_[sum] = std::accumulate(burst.begin(), burst.end(), registers_[sum]);
        words_ += words;
        return words;
    }

    tlm_utils::simple_target_socket<Accelerator> control_{"control"};
    tlm_utils::simple_initiator_socket<Accelerator> memory_{"memory"};
    weft::BuildContext& context_;
    sc_core::sc_time time_per_word_;
    std::array<std::uint32_t, count> registers_{};
    sc_core::sc_event start_;
    double words_ = 0;
};

class AcceleratorSpec final : public weft::DeviceSpec {
public:
    weft::Settings settings() override {
        return weft::range_settings(range_) +=
               {{"lanes", "", weft::field::integer(lanes_, 1, 64), "The words that it adds in a cycle."}};
    }

    [[nodiscard]] weft::Outline outline() const override { return {.range = range_}; }

    [[nodiscard]] std::unique_ptr<weft::Device> build(weft::BuildContext& context) const override {
        return std::make_unique<Accelerator>(context, lanes_);
    }

private:
    weft::AddressRange range_{0, 0x1000};
    unsigned lanes_ = 4;
};

}  // namespace

void weft_add_device_types(weft::DeviceTypes& types) {
    types.push_back(weft::device_type<AcceleratorSpec>("accelerator", "Sums a vector in memory."));
}
