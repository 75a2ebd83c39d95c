#include <weft/weft.hpp>

#include "tests/sim/tlm/peers.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/isolated.hpp"
#include "tests/support/random_network.hpp"

namespace weft::test {
namespace {

constexpr unsigned initiator_count = 5;
constexpr unsigned target_count = 6;
constexpr unsigned streams = 8;
constexpr unsigned accesses_per_stream = 60;
constexpr std::uint64_t top = -std::uint64_t{0x1000};

using Place = std::pair<unsigned, std::uint64_t>;  ///< A target and an address in it.

/// The address map, written out on its own.
std::optional<Place> place_of(std::uint64_t address, std::uint64_t grain) {
    if (address >= top) return Place{5, address - top + 0x40};
    if (address / 0x1000 == 1 || address / 0x1000 == 9) return Place{0, address % 0x1000};
    if (address / 0x1000 == 2) return Place{1, address};
    if (address < 0x3000 || address >= 0x6000) return std::nullopt;
    const std::uint64_t stripe = (address - 0x3000) / grain;
    return Place{2 + stripe % 3, stripe / 3 * grain + address % grain};
}

AddressRange range_of(unsigned target, std::uint64_t grain) {
    if (target == 0) return {0x1000, 0x1000};
    if (target == 1) return AddressRange{0x2000, 0x1000}.absolute();
    if (target == 5) return AddressRange{top, 0x1000}.seen_at(0x40);
    return AddressRange{0x3000, 0x3000}.interleaved(target - 2, 3, grain);
}

/// Initiators and targets of every style around a random network, one of the targets behind a second one.
class Platform {
public:
    explicit Platform(unsigned seed) : seed_{seed}, random_{seed, Random::Purpose::testbench, 0} {
        for (unsigned index = 0; index < std::max(initiator_count, target_count); ++index) {
            if (index < initiator_count) add_initiator(index);
            add_target(index);
        }
        make<InitiatorInterface<32>>("spare", noc_, 0U);
        // Three sockets take both kinds of call at once, one only blocking and one only non-blocking calls.
        for (unsigned stream = 0; stream < streams; ++stream) {
            sc_core::sc_spawn([this, stream] {
                stream < 4 ? run_non_blocking(stream, *initiators_[stream]) : run_blocking(stream);
            });
        }
    }

    void check_end() {
        expect(answered_ == streams * accesses_per_stream, "every transaction is answered");
        for (const Initiator* initiator : initiators_)
            expect(initiator->payloads_out() == 0, "pools are full");
        for (const Monitor* monitor : monitors_) expect(monitor->is_quiet(), "every hop has ended");
        for (const auto& [place, byte] : reference_) {
            expect(targets_[place.first]->bytes[place.second] == byte, "each byte is in its place");
        }
        for (unsigned index = 0; index < target_count; ++index) {
            for (const auto& [address, byte] : targets_[index]->bytes) {
                expect(byte == reference_[{index, address}], "no stray byte is written");
            }
        }
    }

private:
    template <class Module, class... Arguments>
    Module& make(const char* name, Arguments&&... arguments) {
        auto module = std::make_unique<Module>(sc_core::sc_gen_unique_name(name), arguments...);
        if constexpr (std::is_base_of_v<Monitor, Module>) monitors_.push_back(module.get());
        return static_cast<Module&>(*modules_.emplace_back(std::move(module)));
    }

    Network& make_network(bool fast) {
        const bool any_routing = !fast && random_.chance(0.5);
        NetworkSpec spec = any_routing ? random_routed_network(random_) : random_network(random_);
        if (fast) spec = {.topology = spec.topology, .timing = Timing::fast};
        spec.flit_bytes = between(random_, 3, 32);
        spec.clock_hertz = between(random_, 3, 20) * 1e8;
        if (!fast && !any_routing) add_random_domains(random_, spec);
        return make<Network>("noc", spec);
    }

    NodeId node_of(const Network& network) { return random_.below(network.topology().nodes()); }

    template <unsigned Width>
    tlm::tlm_target_socket<32>& add_entry(Network& network, const InitiatorOptions& options) {
        auto& monitor = make<MonitorOf<32, Width>>("entry");
        monitor.out.bind(
            make<InitiatorInterface<Width>>("initiator_ni", network, node_of(network), options).socket);
        return monitor.in;
    }

    template <unsigned Width>
    tlm::tlm_initiator_socket<32>& add_exit(Network& network, const AddressRange& range, Plug plug) {
        TargetOptions options{.max_burst = random_.chance(0.3) ? 1U << random_.below(7) : 0};
        if (network.spec().timing == Timing::cycle) options.queue = random_.below(3);
        if (plug == Plug::raw) options.calls = static_cast<Calls>(random_.below(3));
        auto& interface =
            make<TargetInterface<Width>>("target_ni", network, node_of(network), range, options);
        if (range.base == 0x1000) interface.add_range({0x9000, 0x1000});
        auto& monitor = make<MonitorOf<Width, 32>>("exit");
        monitor.weft_requests = true;
        interface.socket.bind(monitor.in);
        return monitor.out;
    }

    void add_initiator(unsigned index) {
        InitiatorOptions options{.outstanding = between(random_, 1, 12),
                                 .packets = {random_.below(20), between(random_, 8, 100)}};
        if (is_ordered(index))
            options.id_of = [](const Payload& payload) { return payload.get_extension<Stamp>()->id % 3; };
        auto& initiator = make<Initiator>("initiator", static_cast<Ending>(index % 4), seed_ * 10 + index);
        initiator.socket.bind(random_.chance(0.5) ? add_entry<32>(noc_, options)
                                                  : add_entry<128>(noc_, options));
        initiators_.push_back(&initiator);
    }

    void add_target(unsigned index) {
        // Over 60 seeds each target meets every plug with every answer at both levels.
        const TargetStyle style{.plug = static_cast<Plug>((seed_ / 2 + index) % 5),
                                .answer = static_cast<Answer>((seed_ / 10 + index) % 6),
                                .seed = seed_ * 10 + index};
        auto& target = make<Target>("target", style);
        const AddressRange range = range_of(index, grain_);
        auto* exit = random_.chance(0.5) ? &add_exit<32>(noc_, range, style.plug)
                                         : &add_exit<64>(noc_, range, style.plug);
        if (index == 0) {
            Network& second = make_network(random_.chance(0.5));
            exit->bind(add_entry<128>(second, {}));
            exit = &add_exit<64>(second, {0, 0x1000}, style.plug);
        }
        exit->bind(target.socket());
        targets_.push_back(&target);
    }

    [[nodiscard]] bool is_ordered(unsigned initiator) const { return (seed_ / 4 + initiator) % 2 == 0; }

    /// Each stream owns windows of 256 bytes. Some lie across the edge of a range, a gap or the address
    /// space.
    std::uint64_t draw_address(unsigned stream, unsigned span) {
        constexpr std::array<std::uint64_t, 10> halves{1, 2, 3, 3, 5, 7, 11, 18, 19, ~std::uint64_t{0}};
        return halves[random_.below(halves.size())] * 0x800 + stream * 0x100 + 0x80 +
               random_.below(257 - span);
    }

    void draw(Access& access, unsigned stream) {
        const auto command = static_cast<tlm::tlm_command>(random_.chance(0.05) ? 2 : random_.below(2));
        Bytes data(command == tlm::TLM_IGNORE_COMMAND ? 0
                                                      : between(random_, 1, random_.chance(0.5) ? 8 : 150));
        for (std::uint8_t& byte : data) byte = random_.below(256);
        const unsigned width =
            random_.chance(0.2) ? between(random_, 1, 24) : std::max<unsigned>(1, data.size());
        access.set(command, draw_address(stream, width), data);
        access.set_streaming_width(width);
        if (random_.chance(0.3)) {
            access.enables.resize(between(random_, 1, 20));
            for (std::uint8_t& enable : access.enables) enable = random_.chance(0.5) ? 0xff : 0;
            access.set_byte_enable_ptr(access.enables.data());
            access.set_byte_enable_length(access.enables.size());
        }
        access.stamp().id = ++stamps_;
        predict(access);
    }

    /// Applies an access to the reference memory as it is issued: requests that overlap must keep their
    /// order.
    void predict(Access& access) {
        const std::uint64_t address = access.get_address();
        const unsigned span = std::clamp<unsigned>(access.data.size(), 1, access.get_streaming_width());
        bool mapped = address + span - 1 >= address;
        for (unsigned index = 0; index < span; ++index) mapped = mapped && place_of(address + index, grain_);
        auto status = mapped ? tlm::TLM_OK_RESPONSE : tlm::TLM_ADDRESS_ERROR_RESPONSE;
        Bytes data = access.data;
        for (unsigned index = 0; mapped && index < data.size(); ++index) {
            const Place place = *place_of(address + index % span, grain_);
            if (Target::is_faulty(place.second)) status = tlm::TLM_GENERIC_ERROR_RESPONSE;
            if (access.get_byte_enable_ptr() != nullptr && access.enables[index % access.enables.size()] == 0)
                continue;
            if (access.is_write()) reference_[place] = data[index];
            if (access.is_read()) data[index] = reference_[place];
        }
        access.on_response = [this, data, status, mapped](Access& done) {
            expect(done.get_response_status() == status, "the right status");
            expect(done.data == data, "the right data");
            expect(done.stamp().echo == (mapped ? done.stamp().id + 1 : 0),
                   "the target's extension, if mapped");
            ++answered_;
        };
    }

    void run_non_blocking(unsigned stream, Initiator& initiator) {
        for (unsigned count = 0; count < accesses_per_stream; ++count) {
            Access& access = initiator.allocate();
            draw(access, stream);
            if (is_ordered(stream)) {
                std::uint64_t& newest = newest_answered_[{stream, access.stamp().id % 3}];
                access.on_response = [&newest, check = access.on_response](Access& done) {
                    expect(std::exchange(newest, done.stamp().id) < done.stamp().id, "an ID keeps its order");
                    check(done);
                };
            }
            initiator.request(access, ns(random_.chance(0.7) ? 0 : random_.below(100) / 3.0));
        }
    }

    void run_blocking(unsigned stream) {
        Initiator& initiator = *initiators_[stream - 3];
        sc_time ahead;
        for (unsigned count = 0; count < accesses_per_stream; ++count) {
            Access unmanaged;
            Access& access = random_.chance(0.5) ? initiator.allocate() : unmanaged;
            draw(access, stream);
            initiator.socket->b_transport(access, ahead);
            access.on_response(access);
            if (access.has_mm()) access.release();
            ahead += ns(random_.below(20));
            if (random_.chance(0.3)) sc_core::wait(std::exchange(ahead, sc_core::SC_ZERO_TIME));
        }
    }

    unsigned seed_;
    Random random_;
    std::uint64_t grain_ = 4U << random_.below(6);
    std::vector<std::unique_ptr<sc_core::sc_module>> modules_;
    std::vector<Monitor*> monitors_;
    std::vector<Initiator*> initiators_;
    std::vector<Target*> targets_;
    Network& noc_ = make_network(seed_ % 2 == 1);
    std::map<Place, std::uint8_t> reference_;
    std::map<std::pair<unsigned, std::uint64_t>, std::uint64_t> newest_answered_;  ///< By stream and ID.
    std::uint64_t stamps_ = 0;
    unsigned answered_ = 0;
};

}  // namespace

TEST_CASE("every style of initiator gets the right answers from every style of target") {
    for (unsigned seed = 0; seed < 60; ++seed) {
        CAPTURE(seed);
        CHECK_NOTHROW(isolated([seed] {
            Platform platform{seed};
            sc_core::sc_start();
            platform.check_end();
            return true;
        }));
    }
}

}  // namespace weft::test
