// A random tester. Cores with tiny caches, cores with none and DMA engines fight over a few lines, while a
// reference memory follows each access at the moment it takes effect.
#include <fmt/format.h>
#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include <deque>

#include <weft/core/random.hpp>
#include <weft/weft.hpp>

#include "testbenches/coherence/memory_port.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/isolated.hpp"

namespace weft::test {
namespace {

using namespace coherence;
using coherence::Message;
using sc_core::SC_NS;
using sc_core::sc_time;
using Payload = tlm::tlm_generic_payload;

constexpr unsigned base = 0x1000;
constexpr unsigned size = 12 * line_bytes;
constexpr unsigned stripe = 2 * line_bytes;
constexpr unsigned counter = base;  ///< Changed by atomics alone, in a line that others write too.
constexpr unsigned steps = 250;

enum class Mischief { none, delay_at_random, drop_an_invalidation, drop_it_and_forge_its_answer };

struct Scenario {
    std::string network;
    Protocol protocol = Protocol::directory;
    Mischief mischief = Mischief::none;
    std::uint64_t seed = 1;
};

class MischievousPost final : public Post {
public:
    MischievousPost(const Scenario& scenario, Network& network)
        : post_{make_post(scenario.protocol, network, 3)},
          mischief_{scenario.mischief},
          random_{scenario.seed, Random::Purpose::testbench, 1000} {}

    void send(Agent& receiver, const Message& message) override {
        if (mischief_ == Mischief::delay_at_random && random_.chance(0.2)) {
            sc_core::sc_spawn([this, &receiver, message] {
                sc_core::wait(random_.below(300), SC_NS);
                post_->send(receiver, message);
            });
        } else if (mischief_ < Mischief::drop_an_invalidation || !is_victim(receiver, message)) {
            post_->send(receiver, message);
        } else if (mischief_ == Mischief::drop_it_and_forge_its_answer) {
            post_->send(*message.requester, {Kind::invalidated, message.line, &receiver});
        }
    }

private:
    /// The tenth that has a copy to take away: one whose line is not about to leave or to be asked for again.
    bool is_victim(Agent& receiver, const Message& message) {
        if (message.kind != Kind::invalidate || message.requester == nullptr) return false;
        CacheLines& lines = static_cast<CacheController&>(receiver).lines();
        const Line* way = lines.find(message.line);
        return way != nullptr && way != &lines.victim(message.line) && ++invalidations_ == 10;
    }

    std::unique_ptr<Post> post_;
    Mischief mischief_;
    Random random_;
    unsigned invalidations_ = 0;
};

class Tester final : public sc_core::sc_module {
public:
    Tester(const sc_core::sc_module_name& name, const Scenario& scenario)
        : sc_module{name},
          network_{"network", parse_network(scenario.network), 3 + message_classes},
          domain_{network_, scenario.protocol, std::make_unique<MischievousPost>(scenario, network_)},
          random_{scenario.seed, Random::Purpose::testbench, 0} {
        for (int way = 0; way < 2; ++way) add_memory(way);
        for (unsigned index = 0; index < 10; ++index) add_initiator(index);
        domain_.settle();
    }

    nlohmann::json verdict() {
        std::vector<std::uint8_t> seen(size);
        Payload payload;
        payload.set_read();
        payload.set_address(base);
        payload.set_data_ptr(seen.data());
        payload.set_data_length(size);
        sockets_[0]->transport_dbg(payload);
        check(unfinished_ == 0, "stuck", 0);
        check(seen == reference_, "wrong contents at the end", 0);
        check(expected(counter, 4) == increments_, "lost increment", counter);
        std::uint64_t snoops = 0;
        std::uint64_t write_backs = 0;
        for (MemoryPort& port : ports_) {
            snoops += port.cache().counts().snoops;
            write_backs += port.cache().counts().write_backs;
        }
        return {{"faults", faults_}, {"snoops", snoops}, {"write_backs", write_backs}};
    }

private:
    NodeId any_node() { return random_.below(network_.topology().nodes()); }

    void add_memory(int way) {
        const TargetOptions options{.calls = way == 0 ? Calls::blocking : Calls::non_blocking,
                                    .cacheable = true};
        auto& socket = memories_.emplace_back(sc_core::sc_gen_unique_name("memory"));
        socket.register_b_transport(this, &Tester::serve, way);
        socket.register_transport_dbg(this, &Tester::move, way);
        targets_
            .emplace_back(sc_core::sc_gen_unique_name("target"), network_, any_node(),
                          AddressRange{base, size}.interleaved(way, 2, stripe), options)
            .socket.bind(socket);
    }

    // Seven have caches of four lines, two have none, and the last moves bursts.
    void add_initiator(unsigned index) {
        const NodeId node = any_node();
        auto& socket = sockets_.emplace_back(sc_core::sc_gen_unique_name("socket"));
        socket.bind(
            initiators_.emplace_back(sc_core::sc_gen_unique_name("initiator"), network_, node).socket);
        MemoryPort& port = ports_.emplace_back(domain_, node, index < 7 ? 4 * line_bytes : 0, 2, socket);
        ++unfinished_;
        sc_core::sc_spawn([this, &port, index] {
            for (unsigned step = 0; step < steps; ++step) {
                sc_time ahead(random_.below(20), SC_NS);
                wait(std::exchange(ahead, sc_core::SC_ZERO_TIME));
                index < 9 ? access(port, ahead) : burst(port, ahead);
            }
            --unfinished_;
        });
    }

    void access(MemoryPort& port, sc_time& ahead) {
        const unsigned bytes = 1U << random_.below(3);
        const unsigned address = base + 4 + random_.below(size - 4) / bytes * bytes;
        const bool is_cached = !port.cache().lines().empty();
        const unsigned choice = random_.below(10);
        if (choice < 5) {
            const auto value = port.load(address, bytes, ahead);
            if (is_cached) check(value == expected(address, bytes), "stale load", address);
        } else if (choice < 8) {
            const std::uint32_t value = random_.below(~0U);
            check(port.store(address, bytes, value, ahead), "refused store", address);
            if (is_cached) std::memcpy(&reference_[address - base], &value, bytes);
        } else {
            increment(port, choice == 8, ahead);
        }
        for (Address line = base; line < base + size; line += line_bytes) {
            const bool has_writer = holders(line, State::exclusive) != 0;
            check(!has_writer || holders(line, State::shared) == 1, "a writer is not alone", line);
        }
    }

    void increment(MemoryPort& port, bool is_conditional, sc_time& ahead) {
        const std::uint32_t old =
            port.atomic(is_conditional ? Atomic::load_reserved : Atomic::add, counter, 1, ahead).value();
        if (is_conditional && port.atomic(Atomic::store_conditional, counter, old + 1, ahead) != 0) return;
        ++increments_;
        if (port.cache().lines().empty()) return;
        check(old == expected(counter, 4), "stale atomic", counter);
        const std::uint32_t sum = old + 1;
        std::memcpy(&reference_[counter - base], &sum, 4);
    }

    // Its ends are odd, so no part of it looks like a whole line.
    void burst(MemoryPort& port, sc_time& ahead) {
        std::vector<std::byte> bytes(2 + 2 * random_.below(line_bytes));
        for (std::byte& each : bytes) each = static_cast<std::byte>(random_.below(256));
        const unsigned address = base + 5 + 2 * random_.below((size - bytes.size() - 6) / 2);
        const auto command = random_.chance(0.5) ? tlm::TLM_READ_COMMAND : tlm::TLM_WRITE_COMMAND;
        check(port.transport(command, address, bytes, ahead), "refused burst", address);
    }

    static unsigned offset_of(int way, const Payload& payload) {
        return (payload.get_address() / stripe * 2 + way) * stripe + payload.get_address() % stripe;
    }

    unsigned move(int way, Payload& payload) {
        std::uint8_t* const cell = &cells_[offset_of(way, payload)];
        if (payload.is_read()) std::memcpy(payload.get_data_ptr(), cell, payload.get_data_length());
        if (payload.is_write()) std::memcpy(cell, payload.get_data_ptr(), payload.get_data_length());
        return payload.get_data_length();
    }

    // An access that passes no cache takes effect here.
    void serve(int way, Payload& payload, sc_time& delay) {
        wait(delay + sc_time(random_.below(8), SC_NS));
        delay = sc_time(random_.below(8), SC_NS);
        const unsigned length = move(way, payload);
        payload.set_response_status(tlm::TLM_OK_RESPONSE);
        const unsigned offset = offset_of(way, payload);
        if (length == line_bytes && offset % line_bytes == 0) return;
        if (payload.is_write()) std::memcpy(&reference_[offset], &cells_[offset], length);
        check(std::memcmp(&reference_[offset], &cells_[offset], length) == 0, "stale uncached load",
              base + offset);
        for (Address line = line_of(base + offset); line < base + offset + length; line += line_bytes) {
            check(holders(line, payload.is_write() ? State::shared : State::exclusive) == 0,
                  "a writer is not alone", line);
        }
    }

    unsigned holders(Address line, State least) {
        unsigned count = 0;
        for (MemoryPort& port : ports_) {
            const Line* way = port.cache().lines().find(line);
            count += way != nullptr && way->state() >= least ? 1 : 0;
        }
        return count;
    }

    [[nodiscard]] std::uint32_t expected(unsigned address, unsigned bytes) const {
        std::uint32_t value = 0;
        std::memcpy(&value, &reference_[address - base], bytes);
        return value;
    }

    void check(bool holds, const char* fault, Address address) {
        if (holds || faults_.size() > 200) return;
        faults_ += fmt::format("{} at {:#x}, {}\n", fault, address, sc_core::sc_time_stamp().to_string());
    }

    Network network_;
    Domain domain_;
    Random random_;
    std::deque<tlm_utils::simple_target_socket_tagged<Tester>> memories_;
    std::deque<TargetInterface<>> targets_;
    std::deque<tlm_utils::simple_initiator_socket<Tester>> sockets_;
    std::deque<InitiatorInterface<>> initiators_;
    std::deque<MemoryPort> ports_;
    std::vector<std::uint8_t> cells_ = std::vector<std::uint8_t>(size);
    std::vector<std::uint8_t> reference_ = cells_;
    unsigned increments_ = 0;
    unsigned unfinished_ = 0;
    std::string faults_;
};

nlohmann::json run(const Scenario& scenario) {
    return isolated([&] {
        auto& tester = *new Tester{"tester", scenario};  // it ends with the process
        sc_core::sc_start(10, sc_core::SC_MS);
        return tester.verdict();
    });
}

void require_coherent(Scenario scenario) {
    for (scenario.seed = 1; scenario.seed <= 2; ++scenario.seed) {
        CAPTURE(scenario.network, scenario.seed);
        const auto verdict = run(scenario);
        INFO(verdict["faults"].get<std::string>());
        CHECK(verdict["faults"].get<std::string>().empty());
        CHECK(verdict["snoops"] > steps);
        CHECK(verdict["write_backs"] > steps / 10);
    }
}

TEST_CASE("A directory keeps caches coherent on any topology, with tiny buffers") {
    for (const char* network :
         {"{topology: 'mesh:4x4', routing: adaptive, vcs: 2, buffer: 1}",
          "{topology: 'torus:3x3', routing: valiant, buffer: 2}",
          "{topology: 'ring:6', vcs: 2, buffer: 1, flit: 8 B}",
          "{topology: 'fattree:2,3', vcs: 1, buffer: 1}", "{topology: 'bus:4', vcs: 1, buffer: 1}",
          "{topology: 'mesh:4x4', timing: fast}"}) {
        require_coherent({network});
    }
}

TEST_CASE("A directory keeps caches coherent whatever the order of its messages") {
    require_coherent(
        {"{topology: 'mesh:3x3', timing: fast}", Protocol::directory, Mischief::delay_at_random});
}

TEST_CASE("Snooping keeps caches coherent on a bus") {
    for (const char* network : {"{topology: 'bus:8'}", "{topology: 'bus:8', vcs: 1, buffer: 1}",
                                "{topology: 'bus:8', timing: fast}"}) {
        require_coherent({network, Protocol::snooping});
    }
}

TEST_CASE("The coherence tester notices one dropped invalidation") {
    for (const Protocol protocol : {Protocol::directory, Protocol::snooping}) {
        const char* network =
            protocol == Protocol::directory ? "{topology: 'mesh:4x4'}" : "{topology: 'bus:8'}";
        const auto faults = [&](Mischief mischief) {
            return run({network, protocol, mischief})["faults"].get<std::string>();
        };
        CHECK_THAT(faults(Mischief::drop_an_invalidation), mentions("stuck"));
        CHECK_THAT(faults(Mischief::drop_it_and_forge_its_answer), mentions("a writer is not alone"));
    }
}

}  // namespace
}  // namespace weft::test
