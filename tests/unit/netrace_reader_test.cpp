#include "testbenches/trace/netrace_reader.hpp"

#include <random>

#include <weft/core/limits.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"
#include "tests/support/netrace_writer.hpp"

namespace weft::test {
namespace {

using Packets = std::vector<TracePacket>;

constexpr unsigned nodes = 16;

Packets three_packets() {
    return {{5, 0, 1, 15, 8, {1, 4}}, {5, 1, 15, 1, 72, {}}, {9, 4, 3, 3, 8, {}}};
}

Packets random_packets(std::uint32_t count) {
    std::minstd_rand random{1};
    const auto below = [&](unsigned bound) { return static_cast<unsigned>(random() % bound); };
    Packets packets;
    Cycle cycle = Cycle{1} << 32;
    for (std::uint32_t id = 0; id < count; ++id) {
        cycle += below(3);
        packets.push_back({cycle, id, below(nodes), below(nodes), below(2) == 0 ? 8U : 72U, {}});
        for (unsigned i = id == 7 ? 255 : below(3); i > 0; --i) packets.back().dependents.push_back(id + i);
    }
    return packets;
}

Packets read_packets(const std::string& path) {
    NetraceReader reader{path};
    Packets packets;
    for (TracePacket packet; reader.next(packet);) packets.push_back(packet);
    return packets;
}

std::string refusal_of(const std::string& bytes, const std::string& name = "t.tra") {
    const ScratchFolder folder;
    return refusal([&] { read_packets(folder.write(name, bytes)); });
}

/// The refusal of a good trace with `patch` written over it.
std::string refusal_of_patch(std::size_t offset, const std::string& patch) {
    return refusal_of(netrace_bytes(nodes, three_packets()).replace(offset, patch.size(), patch));
}

std::string refusal_of_second(const TracePacket& packet) {
    return refusal_of(netrace_bytes(nodes, {{5, 3, 0, 0, 8, {}}, packet, {9, 9, 0, 0, 8, {}}}));
}

TEST_CASE("a trace reads back as written, however it is compressed") {
    const std::string name = GENERATE("t.tra", "t", "t.tra.bz2", "t.tra.gz", "t.tra.zst", "T.TRA.BZ2");
    const Packets packets = random_packets(GENERATE(0, 1, 12'000));
    CAPTURE(name, packets.size());
    const ScratchFolder folder;
    const std::string path = write_netrace(folder / name, nodes, packets);
    const NetraceReader reader{path};
    CHECK(reader.name() == "test");
    CHECK(reader.nodes() == nodes);
    CHECK(reader.packets() == packets.size());
    CHECK(reader.cycles() == (packets.empty() ? 0 : packets.back().cycle));
    CHECK((read_packets(path) == packets));
}

TEST_CASE("the example trace is whole and fits an 8x8 mesh") {
    const std::string path = source_path("examples/coherence.tra.bz2");
    CHECK(NetraceReader{path}.nodes() == 64);
    CHECK(read_packets(path).size() > 10'000);
}

TEST_CASE("a trace may be several compressed streams in a row, as parallel compressors write it") {
    const std::string name = GENERATE("t.bz2", "t.gz", "t.zst");
    const std::string bytes = netrace_bytes(nodes, three_packets());
    const std::string joined =
        compress_for(name, bytes.substr(0, 110)) + compress_for(name, bytes.substr(110));
    CHECK(read_packets(ScratchFolder{}.write(name, joined)) == three_packets());
}

TEST_CASE("a trace cut off at any byte is refused") {
    const std::string name = GENERATE("t.tra", "t.bz2", "t.gz", "t.zst");
    const std::string bytes = compress_for(name, netrace_bytes(nodes, three_packets()));
    for (std::size_t length = 0; length < bytes.size(); ++length) {
        CAPTURE(length, bytes.size());
        CHECK_THAT(refusal_of(bytes.substr(0, length), name), mentions(name) && mentions("cut off"));
    }
}

TEST_CASE("damage to a compressed trace never changes its packets unnoticed") {
    const std::string name = GENERATE("t.bz2", "t.gz", "t.zst");
    const std::string bytes = compress_for(name, netrace_bytes(nodes, three_packets()));
    const ScratchFolder folder;
    for (std::size_t offset = 0; offset < bytes.size(); ++offset) {
        std::string damaged = bytes;
        damaged[offset] ^= 4;
        Packets packets;
        const std::string message = refusal([&] { packets = read_packets(folder.write(name, damaged)); });
        CAPTURE(name, offset, message);
        CHECK((message.starts_with(folder / name) || packets == three_packets()));
    }
}

TEST_CASE("a file that is no trace is refused with the remedy") {
    const ScratchFolder folder;
    CHECK_THAT(refusal([&] { read_packets(folder / "absent.tra"); }), mentions("absent.tra: cannot read"));
    CHECK_THAT(refusal([&] { read_packets(folder / "."); }), mentions("is a folder"));

    const std::string bytes = netrace_bytes(nodes, three_packets());
    CHECK_THAT(refusal_of(compress_for("t.gz", bytes), "t.tra"), mentions(".bz2, .gz or .zst"));
    for (const std::string name : {"t.bz2", "t.gz", "t.zst"}) {
        CHECK_THAT(refusal_of(bytes, name), mentions(name + ": header") && mentions(".bz2, .gz or .zst"));
    }
}

TEST_CASE("a trace's header must fit its packets and the limits") {
    CHECK_THAT(refusal_of_patch(7, "\x40"), mentions("version 1.0"));
    CHECK_THAT(refusal_of_patch(38, {'\0'}), mentions("no nodes"));
    CHECK_THAT(refusal_of_patch(47, "\x01"), mentions("cycles are past the limit"));
    CHECK_THAT(refusal_of_patch(48, "\x02"), mentions("after packet 2 of 2: the file holds more"));
    CHECK_THAT(refusal_of_patch(48, "\x04"), mentions("packet 4 of 4: the file is cut off"));
    CHECK_THAT(refusal_of_patch(56, "\xff\xff\xff\xff"), mentions("4294967295 bytes of notes"));
    CHECK_THAT(refusal_of_patch(60, "\xff\xff\xff\xff"), mentions("4294967295 regions"));
}

TEST_CASE("a trace's name is printable even if it fills its field") {
    const std::string bytes = netrace_bytes(nodes, {}).replace(8, 30, "\xff\n" + std::string(28, 'x'));
    CHECK(NetraceReader{ScratchFolder{}.write("t.tra", bytes)}.name() == "??" + std::string(28, 'x'));
}

TEST_CASE("a faulty trace packet is refused by its number") {
    const std::size_t first_type = netrace_bytes(nodes, {}).size() + 16;
    CHECK_THAT(refusal_of_patch(first_type, "\x07"),
               mentions("t.tra: packet 1 of 3: 7 is no netrace packet type"));

    CHECK(refusal_of_second({5, 4, 15, 15, 8, {5}}).empty());
    CHECK_THAT(refusal_of_second({5, 4, 16, 0, 8, {}}), mentions("packet 2 of 3: node 16"));
    CHECK_THAT(refusal_of_second({5, 4, 0, 17, 8, {}}), mentions("packet 2 of 3: node 17"));
    CHECK_THAT(refusal_of_second({4, 4, 0, 0, 8, {}}), mentions("packet 2 of 3: cycle 4 follows cycle 5"));
    CHECK_THAT(refusal_of_second({5, 3, 0, 0, 8, {}}), mentions("packet 2 of 3: id 3 follows id 3"));
    CHECK_THAT(refusal_of_second({5, 4, 0, 0, 8, {9, 4}}), mentions("packet 2 of 3: id 4 lists id 4"));
    CHECK_THAT(refusal_of_second({limits::run_cycles + 1, 4, 0, 0, 8, {}}),
               mentions("packet 2 of 3: cycle 1000000000001 is past the limit"));
}

}  // namespace
}  // namespace weft::test
