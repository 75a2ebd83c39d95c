#pragma once

#include <memory>
#include <string>
#include <systemc>
#include <typeindex>
#include <vector>

#include <weft/device/device_report.hpp>
#include <weft/device/device_type.hpp>
#include <weft/tlm/interfaces.hpp>

namespace weft {

/// One device of a running platform.
class Device : public sc_core::sc_module {
public:
    /// Within DeviceSpec::build(), it takes its name from the platform file.
    Device() = default;
    explicit Device(const sc_core::sc_module_name& name) : sc_module{name} {}

    /// Called once all devices exist, in file order. Throws InputError.
    virtual void connect(BuildContext& /*context*/) {}

    /// What it still waits for, or nothing if it has no work left. If the simulation runs out of events
    /// while any device waits, the platform is stuck, and these are its message.
    [[nodiscard]] virtual std::string waiting_for() const { return {}; }

    /// For a device that runs a program: whether nothing can wake it any more. Once all have halted, a run
    /// with no duration is stuck, whatever traffic goes on.
    [[nodiscard]] virtual bool halted() const { return false; }

    /// Called once, when the run is over.
    virtual void report(DeviceReport& /*report*/) {}

    /// Called after that: start no more transactions, so that those under way can finish.
    virtual void stop() {}
};

/// One device's view of its platform. It lasts as long as the device.
class BuildContext {
public:
    virtual ~BuildContext() = default;

    [[nodiscard]] virtual const std::string& name() const = 0;
    [[nodiscard]] virtual NodeId node() const = 0;

    /// Its place among the devices of its type, from 0 in file order.
    [[nodiscard]] virtual unsigned index() const = 0;

    /// The period of its `clock`, which by default is the network's.
    [[nodiscard]] virtual sc_core::sc_time period() const = 0;

    /// Where it is mapped, if its Outline has a range. A repeated device has its own share.
    [[nodiscard]] virtual AddressRange range() const = 0;

    /// The addresses of the device, or of all copies of the repeated device, of that name. Throws InputError.
    [[nodiscard]] virtual AddressRange range_of(const std::string& name) const = 0;

    /// A new interface at its node, with its quality of service. The traffic counts as its flow.
    virtual InitiatorInterface<>& initiator(InitiatorOptions options = {}) = 0;

    /// A new interface at its node, mapped at range().
    virtual TargetInterface<>& target(const TargetOptions& options = {}) = 0;

    virtual Network& network() = 0;

    /// The first of the virtual networks that its Outline asked for. All devices that ask share them.
    [[nodiscard]] virtual unsigned first_virtual_network() const = 0;

    /// Those built so far, in file order: from Device::connect() on, all.
    [[nodiscard]] virtual std::vector<Device*> devices() const = 0;

    /// From Device::connect() on. Throws InputError, which suggests the nearest name.
    virtual Device& device(const std::string& name) = 0;

    template <class Kind>
    [[nodiscard]] std::vector<Kind*> devices_of() const {
        std::vector<Kind*> found;
        for (Device* each : devices()) {
            if (auto* kind = dynamic_cast<Kind*>(each)) found.push_back(kind);
        }
        return found;
    }

    /// The platform's one object of a class. The first call makes it from `arguments`.
    template <class Object, class... Arguments>
    Object& shared(Arguments&&... arguments) {
        std::shared_ptr<void>& slot = shared_slot(typeid(Object));
        if (!slot) slot = std::make_shared<Object>(std::forward<Arguments>(arguments)...);
        return *static_cast<Object*>(slot.get());
    }

    /// Adds to the console's text.
    virtual void print(std::string_view text) = 0;

    /// Ends the run, as a failure with exit status 1 unless `passed`. The first call counts. It returns, so a
    /// thread should wait afterwards.
    virtual void end_run(bool passed, std::string message = {}) = 0;

private:
    virtual std::shared_ptr<void>& shared_slot(std::type_index type) = 0;
};

}  // namespace weft
