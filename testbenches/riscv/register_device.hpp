#pragma once

#include <tlm_utils/simple_target_socket.h>

#include <weft/device/device.hpp>

namespace weft::riscv {

/// A target whose registers take accesses of up to 8 bytes, each at the time at which it arrives.
class RegisterDevice : public Device {
public:
    RegisterDevice(const sc_core::sc_module_name& name, BuildContext& context);

protected:
    [[nodiscard]] BuildContext& context() const { return context_; }

private:
    virtual std::uint64_t read(std::uint64_t offset) = 0;
    virtual void write(std::uint64_t offset, unsigned size, std::uint64_t value) = 0;

    void transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);

    BuildContext& context_;
    tlm_utils::simple_target_socket<RegisterDevice> socket_{"socket"};
};

}  // namespace weft::riscv
