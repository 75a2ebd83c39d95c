#include <weft/weft.hpp>

#include "testbenches/tlm/access.hpp"
#include "testbenches/tlm/loaded_network.hpp"
#include "testbenches/tlm/memory.hpp"
#include "tests/sim/tlm/peers.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "tests/support/isolated.hpp"

namespace weft::test {
namespace {

using nlohmann::json;
using sc_core::sc_start;
using sc_core::sc_time_stamp;
using tlm::TLM_READ_COMMAND;
using tlm::TLM_WRITE_COMMAND;

constexpr std::uint64_t last_address = ~std::uint64_t{0};

NetworkSpec mesh(Timing timing) {
    return {.topology = "mesh:4x4", .timing = timing};
}

double now_ns() {
    return sc_time_stamp() / ns(1);
}

/// The README's closed form, and the cycle in which the interface makes the packet.
constexpr unsigned trip(unsigned hops, unsigned flits) {
    return 1 + 4 * (hops + 1) + 2 + (flits - 1);
}

/// One initiator on node 0 of a mesh, and the targets that a test adds.
struct Rig {
    Network noc;
    Initiator cpu;
    InitiatorInterface<32> cpu_ni;
    std::deque<Target> targets;
    std::deque<TargetInterface<32>> exits;

    explicit Rig(Timing timing, const InitiatorOptions& options = {}, Ending ending = Ending::completed)
        : noc{"noc", mesh(timing)}, cpu{"cpu", ending}, cpu_ni{"cpu_ni", noc, 0, options} {
        cpu.socket.bind(cpu_ni.socket);
    }

    TargetInterface<32>& map(NodeId node, const AddressRange& range, const TargetOptions& options = {}) {
        return exits.emplace_back(sc_core::sc_gen_unique_name("ram_ni"), noc, node, range, options);
    }

    Target& add(NodeId node, const AddressRange& range, double latency, const TargetOptions& options = {},
                Answer answer = Answer::end_request) {
        Target& target = targets.emplace_back(sc_core::sc_gen_unique_name("ram"),
                                              TargetStyle{Plug::raw, answer, ns(latency)});
        map(node, range, options).socket.bind(target.socket());
        return target;
    }

    /// Runs `script` in a thread, and the simulation until nothing is left to do.
    static void run(const std::function<void()>& script) {
        bool finished = false;
        sc_core::sc_spawn([&] {
            script();
            finished = true;
        });
        sc_start();
        expect(finished, "the script runs to its end");
    }

    /// Makes a blocking call, and waits out its delay.
    Access& call(tlm::tlm_command command, std::uint64_t address, unsigned length) {
        Access& access = cpu.allocate();
        access.set(command, address, Bytes(length));
        sc_time delay;
        cpu.socket->b_transport(access, delay);
        sc_core::wait(delay);
        return access;
    }

    void request(std::uint64_t address, std::uint64_t id,
                 const std::function<void(Access&)>& on_response = {}) {
        Access& access = cpu.allocate();
        access.set(TLM_READ_COMMAND, address, Bytes(4));
        access.stamp().id = id;
        access.on_response = on_response;
        cpu.request(access);
    }

    json ask_dmi(std::uint64_t address, tlm::tlm_dmi& dmi) {
        Access access;
        access.set(TLM_READ_COMMAND, address, {});
        dmi.init();
        const bool granted = cpu.socket->get_direct_mem_ptr(access, dmi);
        expect(dmi.is_read_write_allowed(), "an answer covers both kinds of access");
        return {granted, dmi.get_start_address(), dmi.get_end_address()};
    }
};

Timing each_timing() {
    return GENERATE(Timing::cycle, Timing::fast);
}

}  // namespace

TEST_CASE("a lone transaction takes its two packets' time, and statistics say so") {
    const Timing timing = each_timing();
    const json result = isolated([&] {
        Rig rig{timing};
        rig.add(15, {0x1000, 0x1000}, 10);
        std::vector<double> times;
        Rig::run([&] {
            rig.call(TLM_WRITE_COMMAND, 0x1000, 33);
            times.push_back(now_ns());
            rig.call(TLM_READ_COMMAND, 0x1000 + 1000, 1);
            times.push_back(now_ns());
            rig.request(0x1000, 0, [&](Access&) { times.push_back(now_ns()); });
        });
        const std::vector<FlowStatistics> flows = flow_statistics(rig.noc);
        const FlowStatistics& flow = flows.at(0);
        return json{
            times,
            now_ns(),
            flow.bytes_per_second,
            {flows.size(), flow.source, flow.destination, flow.latency.count(), flow.latency.max(),
             flow.errors, flow.bytes_read, flow.bytes_written, rig.noc.level().flit_counts().ejected}};
    });
    const unsigned write = trip(6, 4) + 10 + trip(6, 1);
    const unsigned read = trip(6, 1) + 10 + trip(6, 2);
    CHECK(result[0] == json{write, write + read, write + 2 * read});
    CHECK(result[1].get<double>() <= write + 2 * read + 2);  // only the last credits come after the response
    CHECK(result[2].get<double>() == Approx(37 / ((write + 2 * read) * 1e-9)));
    CHECK(result[3] == json{1, "cpu_ni", "ram_ni_0", 3, write, 1, 4, 33, 5 + 3 + 3});
}

TEST_CASE("at the fast level a blocking call only adds to the delay") {
    const json result = isolated([] {
        Rig rig{Timing::fast};
        for (unsigned way = 0; way < 2; ++way) rig.add(3, AddressRange{0, 512}.interleaved(way, 2, 64), 5);
        json seen;
        Rig::run([&] {
            for (const std::uint64_t address : {0, 62, 512}) {  // whole, split and unmapped
                Access access;
                access.set(TLM_READ_COMMAND, address, Bytes(4));
                sc_time delay = ns(1000.0 * (address + 1));
                const sc_time before = delay;
                rig.cpu.socket->b_transport(access, delay);
                seen.push_back(
                    {(delay - before) / ns(1), sc_core::sc_delta_count(), sc_core::sc_pending_activity()});
            }
        });
        return seen;
    });
    const unsigned read = trip(3, 1) + 5 + trip(3, 2);
    CHECK(result == json{{read, 0, false}, {read + 2, 0, false}, {1, 0, false}});
}

TEST_CASE("a message keeps time with a user's clock that starts late") {
    const json end = isolated([] {
        const sc_core::sc_clock clock{"clock", ns(2), 0.5, ns(101)};
        Network noc{"noc", mesh(Timing::cycle), {&clock}};
        MessagePort near{"near", noc, 0};
        MessagePort far{"far", noc, 1};
        sc_core::sc_spawn([&] {
            sc_core::wait(ns(121));
            near.send(1, {});
            far.receive();
            sc_core::sc_pause();
        });
        sc_start(ns(1000));
        return now_ns();
    });
    CHECK(end == 121 + 2 * trip(1, 1));
}

TEST_CASE("the parts of a blocking call travel together to a non-blocking target") {
    const Timing timing = each_timing();
    const json end = isolated([&] {
        Rig rig{timing};
        rig.add(15, {0, 0x100}, 10, {.calls = Calls::non_blocking, .max_burst = 16});
        Rig::run([&] { rig.call(TLM_READ_COMMAND, 0, 64); });
        return flow_statistics(rig.noc).at(0).last_end;
    });
    CHECK(end.get<unsigned>() < 2 * (trip(6, 1) + 10 + trip(6, 2)));
}

TEST_CASE("through b_transport the fast level follows the cycle level at any quantum") {
    const auto mean_latency = [](Timing timing, double quantum) {
        return isolated([=] {
                   // Four callers on each node load the mesh enough for contention to show.
                   const LoadedNetwork platform{
                       mesh(timing),
                       {.duration = ns(20'000), .mean_gap = ns(20), .threads = 4, .quantum = ns(quantum)}};
                   sc_start();
                   double time = 0;
                   double count = 0;
                   for (const Load& load : platform.loads) {
                       time += load.time_blocked() / ns(1);
                       count += static_cast<double>(load.completed());
                   }
                   return time / count;
               })
            .get<double>();
    };
    const double exact = mean_latency(Timing::cycle, 0);
    const double unloaded = 2 * (trip(0, 1) + 4 * 2.5) + 4;
    CHECK(exact > 1.15 * unloaded);
    for (const double quantum : {0, 10, 100, 300, 1000}) {
        CAPTURE(quantum);
        CHECK(mean_latency(Timing::fast, quantum) == Approx(exact).epsilon(0.1));
    }
}

TEST_CASE("one ID comes back in order with each status its own, and other IDs do not wait") {
    const Timing timing = each_timing();
    const auto responses = [&](bool ordered) {
        return isolated([&] {
            InitiatorOptions options;
            if (ordered)
                options.id_of = [](const Payload& payload) { return payload.get_extension<Stamp>()->id; };
            Rig rig{timing, options};
            rig.add(15, {0, 0x1000}, 500);
            rig.add(1, {0x1000, 0x1000}, 1);
            json seen;
            const auto note = [&](const char* name) {
                return [&seen, name](Access& access) {
                    seen.push_back(json::array({name, access.get_response_status()}));
                };
            };
            Rig::run([&] {
                rig.request(0, 7, note("slow"));
                rig.request(0x1000, 7, note("fast"));
                rig.request(0x2000, 7, note("unmapped"));
                rig.request(0x1000, 8, note("other"));
            });
            return seen;
        });
    };
    CHECK(responses(true) == json::parse(R"([["other", 1], ["slow", 1], ["fast", 1], ["unmapped", -2]])"));
    CHECK(responses(false) == json::parse(R"([["unmapped", -2], ["fast", 1], ["other", 1], ["slow", 1]])"));
}

TEST_CASE("back-pressure reaches from a held END_REQ or END_RESP to the initiator's requests") {
    const auto stalled = [](Timing timing, Ending ending, Answer answer, unsigned queue) {
        return isolated([=] {
            Rig rig{timing, {.outstanding = 6}, ending};
            rig.cpu.hold = ns(1000);
            const Target& target =
                rig.add(15, {0, 0x100}, ending == Ending::later ? 1 : 1000, {.queue = queue}, answer);
            unsigned accepted = 0;
            sc_core::sc_spawn([&] {
                for (; accepted < 20; ++accepted) rig.request(0, 0);
            });
            sc_start(ns(900));
            json held{accepted, target.seen.size(), rig.noc.level().packets_inside()};
            sc_start();
            expect(accepted == 20 && rig.cpu.payloads_out() == 0, "all ends in time");
            return held;
        });
    };
    for (const Timing timing : {Timing::cycle, Timing::fast}) {
        CHECK(stalled(timing, Ending::later, Answer::end_request, 0) == json{6, 6, 0});
        CHECK(stalled(timing, Ending::completed, Answer::end_request_later, 0) == json{6, 1, 0});
    }
    CHECK(stalled(Timing::cycle, Ending::completed, Answer::end_request_later, 2) == json{6, 1, 3});
}

TEST_CASE("a long burst reaches its target whole, unless the target limits bursts") {
    const Timing timing = each_timing();
    const json result = isolated([&] {
        Rig rig{timing};
        rig.add(5, {0, 0x1000}, 1);
        rig.add(6, {0x1000, 0x1000}, 1, {.max_burst = 64});
        std::uint64_t flits = 0;
        Rig::run([&] {
            rig.call(TLM_WRITE_COMMAND, 40, 150);
            flits = rig.noc.level().flit_counts().ejected;
            rig.call(TLM_WRITE_COMMAND, 0x1000 + 40, 150);
        });
        return json{flits, rig.targets[0].seen, rig.targets[1].seen};
    });
    CHECK(result ==
          json::parse("[14, [[40, 150]], [[40, 24], [64, 64], [128, 62]]]"));  // 5 + 5 + 3 + 1 flits
}

TEST_CASE(
    "an address that is unmapped, even in part, or has no target bound is an error that no target sees") {
    const Timing timing = each_timing();
    const json result = isolated([&] {
        Rig rig{timing};
        rig.add(5, {0, 0x100}, 1);
        rig.add(5, {last_address - 0xff, 0x100}, 1);
        rig.map(6, {0x1000, 0x100});
        json statuses;
        Rig::run([&] {
            for (const std::uint64_t address :
                 std::array<std::uint64_t, 4>{0xfe, 0x100, 0x1000, last_address}) {
                statuses.push_back(rig.call(TLM_WRITE_COMMAND, address, 4).get_response_status());
            }
        });
        return json{statuses, rig.targets[0].seen.size() + rig.targets[1].seen.size()};
    });
    CHECK(result == json{{-2, -2, -2, -2}, 0});
}

TEST_CASE("DMI is clipped and translated for grants, denials and invalidations") {
    const json result = isolated([] {
        Rig rig{Timing::fast};
        const InitiatorInterface<64> spare{"spare", rig.noc, 2};
        Bytes store(0x4000);
        const auto grant_all = [&](Payload&, tlm::tlm_dmi& dmi) {
            dmi.allow_read_write();
            dmi.set_dmi_ptr(store.data());
            dmi.set_end_address(0x3fff);
            dmi.set_read_latency(ns(7));
            return true;
        };
        rig.add(3, AddressRange{0x1000, 0x100}.seen_at(0x80), 1).on_dmi = grant_all;
        rig.exits[0].add_range({0x2000, 0x100});
        rig.add(4, AddressRange{0x8000, 0x1000}.interleaved(1, 2, 0x40), 1).on_dmi = grant_all;
        rig.add(5, {0x4000, 0x100}, 1).on_dmi = [](Payload&, tlm::tlm_dmi& dmi) {
            dmi.allow_read_write();
            return false;
        };
        tlm::tlm_dmi dmi;
        json seen;
        seen["window"] = {rig.ask_dmi(0x1010, dmi), dmi.get_dmi_ptr() - store.data(),
                          dmi.get_read_latency() / ns(1)};
        seen["stripe"] = {rig.ask_dmi(0x80c4, dmi), dmi.get_dmi_ptr() - store.data()};
        seen["denials"] = {rig.ask_dmi(0x4010, dmi), rig.ask_dmi(0x3000, dmi), rig.ask_dmi(0x8080, dmi)};
        rig.targets[0].backward().invalidate_direct_mem_ptr(0xf0, last_address);
        rig.targets[1].backward().invalidate_direct_mem_ptr(0x41, 0x80);
        rig.targets[2].backward().invalidate_direct_mem_ptr(0x100, 0x200);
        seen["invalidated"] = rig.cpu.invalidated;
        return seen;
    });
    CHECK(result["window"] == json{{true, 0x1000, 0x10ff}, 0x80, trip(3, 1) + 7 + trip(3, 2)});
    CHECK(result["stripe"] == json{{true, 0x80c0, 0x80ff}, 0x40});
    CHECK(result["denials"] ==
          json{{false, 0x4000, 0x40ff}, {false, 0x2100, 0x3fff}, {false, 0x8080, 0x80bf}});
    CHECK(result["invalidated"] == json{{0x1070, 0x10ff}, {0x20f0, 0x20ff}, {0x80c1, 0x8140}});
}

TEST_CASE("DMI and its hint are on at the fast level and off at the cycle level, unless set") {
    const auto offered = [](Timing timing, std::optional<bool> setting) {
        return isolated([=] {
            Rig rig{timing, {.dmi = setting}};
            Memory memory{"memory", 0x100, ns(1)};
            rig.map(3, {0, 0x100}).socket.bind(memory.socket);
            bool hint = false;
            Rig::run([&] { hint = rig.call(TLM_READ_COMMAND, 0, 4).is_dmi_allowed(); });
            tlm::tlm_dmi dmi;
            return json{hint, rig.ask_dmi(0, dmi)};
        });
    };
    const json on{true, {true, 0, 0xff}};
    const json off{false, {false, 0, last_address}};
    CHECK(offered(Timing::fast, {}) == on);
    CHECK(offered(Timing::fast, false) == off);
    CHECK(offered(Timing::cycle, {}) == off);
    CHECK(offered(Timing::cycle, true) == on);
}

TEST_CASE("an image loads by debug transport before the start, across targets and stripes") {
    const Timing timing = each_timing();
    const json result = isolated([&] {
        Rig rig{timing};
        std::deque<Memory> memories;
        for (unsigned index = 0; index < 3; ++index) {
            memories.emplace_back(sc_core::sc_gen_unique_name("memory"), 0x100, ns(1));
            const AddressRange range =
                index == 2 ? AddressRange{0, 0x100} : AddressRange{0x100, 0x200}.interleaved(index, 2, 8);
            rig.map(index, range).socket.bind(memories.back().socket);
        }
        rig.add(7, {0x300, 0x100}, 1);  // has no debug transport
        Bytes image(0x150);
        for (unsigned index = 0; index < image.size(); ++index) image[index] = index * 7 % 251;
        tlm::tlm_fw_transport_if<>& bus = rig.cpu_ni.socket;
        load_image(bus, 0x33, image);
        const std::string complaint = refusal([&] { load_image(bus, 0x2f0, image); });

        Access access;
        json counts;
        for (const auto& [address, length] : {std::pair{0xf8, 0x20}, {0x2fc, 8}, {0x400, 8}, {0x100, 0}}) {
            access.set(TLM_READ_COMMAND, address, Bytes(length));
            access.set_streaming_width(1);  // stale, and of no account in a debug call
            counts.push_back(bus.transport_dbg(access));
            if (address == 0xf8)
                expect(std::equal(access.data.begin(), access.data.end(), &image[0xf8 - 0x33]), "the image");
        }
        expect(flow_statistics(rig.noc).empty() && !sc_core::sc_pending_activity_at_future_time(),
               "no traffic");
        Rig::run([&] { expect(rig.call(TLM_READ_COMMAND, 0x33, image.size()).data == image, "the image"); });
        return json{counts, complaint};
    });
    CHECK(result[0] == json{0x20, 4, 0, 0});
    CHECK_THAT(result[1].get<std::string>(), mentions("nothing takes debug writes at 0x300"));
}

TEST_CASE("messages arrive whole and in order") {
    const auto [timing, queue] =
        GENERATE(table<Timing, unsigned>({{Timing::cycle, 0}, {Timing::cycle, 1}, {Timing::fast, 0}}));
    const json result = isolated([timing = timing, queue = queue] {
        Network noc{"noc", mesh(timing)};
        std::array<MessagePort, 2> senders{MessagePort{"a", noc, 0, {.outstanding = 3}},
                                           MessagePort{"b", noc, 1}};
        MessagePort sink{"sink", noc, 15, {.queue = queue}};
        MessagePort other{"other", noc, 15, {.channel = 1}};
        const auto message = [](unsigned number) { return Bytes(number * 37 % 200, number); };
        unsigned sent = 0;
        for (MessagePort& port : senders) {
            sc_core::sc_spawn([&] {
                for (unsigned number = 0; number < 40; ++number, ++sent) port.send(15, message(number));
            });
        }
        unsigned sent_unread = 0;
        Rig::run([&] {
            sc_core::wait(ns(5000));
            sent_unread = sent;
            std::array<unsigned, 2> next{};
            for (unsigned count = 0; count < 80; ++count) {
                const Message got = sink.receive();
                expect(got.bytes == message(next.at(got.source)++), "the next message");
            }
        });
        expect(!sink.try_receive() && !other.try_receive(), "no further message");
        unsigned room = 0;
        while (senders[0].try_send(1, {1})) ++room;
        return json{sent_unread, room, flow_statistics(noc).at(0).latency.count(),
                    refusal([&] { (void)other.try_send(0, {}); })};
    });
    CHECK((result[0] == 80) == (queue == 0));
    CHECK(result[1] == 3);
    CHECK(result[2] == 40);
    CHECK_THAT(result[3].get<std::string>(),
               mentions("other sends to node 0, which has no MessagePort on channel 1"));
}

TEST_CASE("transactions show in the user's trace file at the times they take effect") {
    const Timing timing = each_timing();
    const ScratchFolder folder;
    isolated([&] {
        Rig rig{timing};
        rig.add(1, {0x1000, 0x1000}, 10);
        sc_core::sc_trace_file* file = sc_core::sc_create_vcd_trace_file((folder / "waves").c_str());
        std::optional<FabricProbe> flits;
        if (timing == Timing::cycle) flits.emplace("flits", rig.noc, std::vector<RouterId>{0}).trace(file);
        rig.cpu_ni.trace(file);
        rig.exits[0].trace(file);
        Rig::run([&] {
            rig.call(TLM_WRITE_COMMAND, 0x1000 + 1000, 4);
            sc_core::wait(ns(5));
        });
        sc_core::sc_close_vcd_trace_file(file);
        return true;
    });
    const std::string waves = read_file(folder / "waves.vcd");
    // The value that a signal takes at a time, in binary.
    const auto change = [&](const std::string& scope, const std::string& signal, unsigned time) {
        const std::size_t name = waves.find("  " + signal + " ", waves.find("module " + scope + " "));
        const std::size_t code = waves.rfind(' ', name - 1);
        const std::size_t step =
            time == 0 ? waves.find("$dumpvars") : waves.find("#" + std::to_string(time * 1000) + "\n");
        const std::size_t end = waves.find(waves.substr(code, name - code) + "\n", step);
        REQUIRE(end < waves.find("\n#", step));
        const std::size_t begin = waves.rfind("\nb", end) + 2;
        return std::stoull(waves.substr(begin, end - begin), nullptr, 2);
    };
    CHECK(change("cpu_ni", "request_command", 0) == TLM_WRITE_COMMAND);
    CHECK(change("cpu_ni", "request_address", 0) == 0x1000 + 1000);
    CHECK(change("ram_ni_0", "request_address", trip(1, 2)) == 1000);
    CHECK(static_cast<int>(change("cpu_ni", "response_status", trip(1, 2) + 10 + trip(1, 1))) ==
          tlm::TLM_GENERIC_ERROR_RESPONSE);
    if (timing == Timing::cycle)
        CHECK(change("interface_0", "out_packet", 1) == change("cpu_ni", "request_packet", 0));
}

TEST_CASE("interfaces that cannot work are refused by name") {
    const auto refused = [](const std::function<void(Network&)>& build) {
        return isolated([&] {
                   Network noc{"noc", mesh(Timing::fast)};
                   return refusal([&] { build(noc); });
               })
            .get<std::string>();
    };
    const auto initiator = [&](NodeId node, const InitiatorOptions& options) {
        return refused([&](Network& noc) {
            const InitiatorInterface<> interface { "cpu_ni", noc, node, options };
        });
    };
    const auto target = [&](const TargetOptions& options) {
        return refused([&](Network& noc) {
            const TargetInterface<> ram{"ram_ni", noc, 0, {0, 16}, options};
            const TargetInterface<> rom{"rom_ni", noc, 0, {8, 16}};
        });
    };
    CHECK(initiator(16, {}) == "cpu_ni is on node 16, but mesh:4x4 has nodes 0 to 15");
    CHECK_THAT(initiator(0, {.outstanding = 0}), mentions("cpu_ni: `outstanding`"));
    CHECK_THAT(initiator(0, {.packets = {8, 0}}), mentions("packets.data_bytes"));
    CHECK_THAT(target({.max_burst = 48}), mentions("ram_ni: `max_burst`"));
    CHECK_THAT(target({.queue = 4}), mentions("ram_ni: the fast level"));
    CHECK_THAT(target({}), mentions("rom_ni (0x8 to 0x17) overlaps ram_ni (0x0 to 0xf)"));
    CHECK_THAT(refused([](Network& noc) {
                   const MessagePort first{"first", noc, 3};
                   const MessagePort second{"second", noc, 3};
               }),
               mentions("second and first both take channel 0 of node 3"));
}

}  // namespace weft::test
