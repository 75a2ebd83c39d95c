#include "platforms/soc/platform.hpp"

#include <boost/endian/conversion.hpp>
#include <cstring>

#include <weft/core/error.hpp>
#include <weft/tlm/interconnect.hpp>

#include "platforms/soc/platform_flows.hpp"

namespace weft {

unsigned virtual_networks_for(const Plan& plan) {
    unsigned more = 0;
    for (const PlannedDevice& device : plan.devices) more = std::max(more, device.outline.virtual_networks);
    return Network::default_virtual_networks + more;
}

class Platform::Context final : public BuildContext {
public:
    Context(Platform& platform, std::size_t place)
        : platform_{platform}, plan_{platform.result_.plan}, place_{place}, planned_{plan_.devices[place]} {}

    Device& build() {
        const std::string name = module_name();
        const sc_core::sc_module_name scope{name.c_str()};
        device_ = planned_.spec->build(*this);
        return *device_;
    }

    void connect() {
        device_->connect(*this);
        const CommonSpec& common = planned_.common;
        if (common.clock_hertz != 0 && !uses_clock_)
            throw InputError{"a " + common.type + " has no use for a clock; leave it out"};
        if (initiators_.empty() &&
            (common.require.any() || common.weight || common.qos.is_urgent() || common.qos.limit != 0)) {
            throw InputError{"a " + common.type +
                             " starts no transactions; move its requirements and quality of service to a "
                             "device that does"};
        }
    }

    [[nodiscard]] const std::string& name() const override { return planned_.name; }
    [[nodiscard]] NodeId node() const override { return planned_.node; }
    [[nodiscard]] unsigned index() const override { return planned_.index; }
    [[nodiscard]] AddressRange range() const override { return planned_.outline.range.value(); }
    [[nodiscard]] AddressRange range_of(const std::string& name) const override {
        return plan_.range_of(name);
    }
    [[nodiscard]] unsigned first_virtual_network() const override {
        return Network::default_virtual_networks;
    }
    [[nodiscard]] std::vector<Device*> devices() const override { return platform_.devices_; }
    Network& network() override { return platform_.network_; }
    Device& device(const std::string& name) override {
        return *platform_.devices_.at(plan_.group(name).first);
    }

    [[nodiscard]] sc_core::sc_time period() const override {
        uses_clock_ = true;
        const double hertz = planned_.common.clock_hertz;
        return hertz == 0 ? platform_.network_.period() : sc_core::sc_time{1 / hertz, sc_core::SC_SEC};
    }

    InitiatorInterface<>& initiator(InitiatorOptions options) override {
        platform_.result_.devices[place_].flow.emplace();
        options.qos = planned_.common.qos;
        options.observer = [this, format = options.packets](const Passage& passage) {
            platform_.count(place_, passage, format);
        };
        return initiators_.emplace_back(name_for("initiator", initiators_.size()).c_str(), network(), node(),
                                        options);
    }

    TargetInterface<>& target(const TargetOptions& options) override {
        if (!planned_.outline.range || target_)
            throw InputError{"a device takes one target interface, and needs a range in its outline for it"};
        platform_
            .device_of_target_[static_cast<unsigned>(Interconnect::of(network()).receiver_names.size())] =
            place_;
        return target_.emplace(name_for("target", 0).c_str(), network(), node(), range(), options);
    }

    void print(std::string_view text) override {
        if (!platform_.has_ended()) platform_.result_.console += text;
    }

    void end_run(bool passed, std::string message) override {
        if (platform_.has_ended()) return;
        platform_.result_.program_failed = !passed;
        platform_.end(message.empty() ? name() + " ended the run" : message);
    }

private:
    /// SystemC and waveforms take few of the letters that a name may have.
    [[nodiscard]] std::string module_name() const {
        std::string name = planned_.name;
        const auto is_odd = [](unsigned char letter) {
            return std::isalnum(letter) == 0 && letter != '_' && letter != '-';
        };
        std::ranges::replace_if(name, is_odd, '_');
        return name == planned_.name ? name : sc_core::sc_gen_unique_name(name.c_str());
    }

    static std::string name_for(const std::string& kind, std::size_t number) {
        return number == 0 ? kind : kind + std::to_string(number);
    }

    std::shared_ptr<void>& shared_slot(std::type_index type) override { return platform_.shared_[type]; }

    Platform& platform_;
    const Plan& plan_;
    std::size_t place_;
    const PlannedDevice& planned_;
    mutable bool uses_clock_ = false;
    std::deque<InitiatorInterface<>> initiators_;
    std::optional<TargetInterface<>> target_;
    std::unique_ptr<Device> device_;
};

Platform::Platform(PlatformResult& result, Recording* recording)
    : result_{result},
      recording_{recording},
      network_{"noc", result.plan.network, virtual_networks_for(result.plan)} {
    Interconnect::of(network_).packet_stats = &result.network.measured;
    const std::vector<PlannedDevice>& planned = result.plan.devices;
    result.devices.resize(planned.size());
    for (std::size_t i = 0; i < planned.size(); ++i) {
        result.devices[i].name = planned[i].name;
        Context& context = *contexts_.emplace_back(std::make_unique<Context>(*this, i));
        devices_.push_back(at_place(planned[i].place, [&] { return &context.build(); }));
    }
    for (std::size_t i = 0; i < planned.size(); ++i)
        at_place(planned[i].place, [&] { contexts_[i]->connect(); });
}

Platform::~Platform() = default;

void Platform::end(std::string why) {
    if (has_ended()) return;
    result_.ending = std::move(why);
    if (sc_core::sc_get_status() == sc_core::SC_RUNNING) sc_core::sc_pause();
}

void Platform::count(std::size_t device, const Passage& passage, const PacketFormat& format) {
    FlowTotals& flow = *result_.devices[device].flow;
    flow.first_start = std::min(flow.first_start, passage.start);
    if (passage.whole != nullptr) {
        flow.latency.add(passage.end - passage.start);
        if (recording_ != nullptr) record(device, passage);
    }
    // A device may map further targets of its own, which the verdict cannot name.
    const auto target = device_of_target_.find(passage.target);
    if (has_ended() || target == device_of_target_.end()) return;

    const tlm::tlm_generic_payload& payload = *passage.payload;
    const unsigned read = payload.is_read() ? payload.get_data_length() : 0;
    const unsigned written = payload.is_write() ? payload.get_data_length() : 0;
    flow.last_end = std::max(flow.last_end, passage.end);
    flow.bytes_read += payload.is_response_ok() ? read : 0;
    flow.bytes_written += payload.is_response_ok() ? written : 0;

    TargetUse& use = flow.targets[target->second];
    ++use.pieces;
    use.bytes += read + written;
    use.request_flits += flits_of_burst(written, network_.spec().flit_bytes, format);
    use.response_flits += flits_of_burst(read, network_.spec().flit_bytes, format);
    use.at_limiter += passage.released - passage.start;
    use.in_network += passage.arrived - passage.released + passage.end - passage.served;
    use.at_target += passage.served - passage.arrived;
    Cycle& quickest = result_.devices[target->second].quickest_service;
    quickest = std::min(quickest, passage.served - passage.arrived);
}

void Platform::record(std::size_t device, const Passage& passage) {
    const tlm::tlm_generic_payload& whole = *passage.whole;
    if (whole.get_data_length() == 0 || whole.get_command() == tlm::TLM_IGNORE_COMMAND) return;
    TracedTransaction row{result_.seconds(static_cast<double>(passage.start)) * 1e9,
                          passage.address,
                          whole.get_data_length(),
                          whole.is_write(),
                          {}};
    if (row.writes && row.bytes <= TracedTransaction::most_data_bytes &&
        whole.get_byte_enable_ptr() == nullptr) {
        std::memcpy(&row.data.emplace(), whole.get_data_ptr(), row.bytes);
        boost::endian::little_to_native_inplace(*row.data);
    }
    recording_->add(row, result_.devices[device].name);
}

}  // namespace weft
