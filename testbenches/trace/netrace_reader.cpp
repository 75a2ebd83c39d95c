#include "testbenches/trace/netrace_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/endian/arithmetic.hpp>
#include <ios>
#include <streambuf>

#include <weft/core/error.hpp>
#include <weft/core/limits.hpp>

#include "testbenches/trace/decompress.hpp"

namespace weft {
namespace {

using U32 = boost::endian::little_uint32_t;
using U64 = boost::endian::little_uint64_t;

constexpr std::uint32_t netrace_magic = 0x484A5455;
constexpr std::uint32_t version_1_0 = 0x3F800000;  // the bits of 1.0F
constexpr std::size_t region_bytes = 24;

/// What follows the magic number.
struct HeaderRecord {
    U32 version;
    std::array<char, 30> name;
    std::uint8_t nodes;
    std::uint8_t padding;
    U64 cycles;
    U64 packets;
    U32 notes_bytes;
    U32 regions;
    U64 end_padding;
};
static_assert(sizeof(U32) + sizeof(HeaderRecord) == 72);

struct PacketRecord {
    U64 cycle;
    U32 id;
    U32 address;
    std::uint8_t type;
    std::uint8_t source;
    std::uint8_t destination;
    std::uint8_t node_types;
    std::uint8_t dependents;
};
static_assert(sizeof(PacketRecord) == 21);

template <class Record>
std::span<char> bytes_of(Record& record) {
    return {reinterpret_cast<char*>(&record), sizeof record};
}

/// The file stores no sizes: a message is a bare header or carries one cache line.
unsigned bytes_of_type(std::uint8_t type) {
    constexpr std::array control_types{1, 5, 13, 14, 15, 25, 27, 28, 29};
    constexpr std::array data_types{2, 3, 4, 6, 16, 30};
    if (std::ranges::count(control_types, type) > 0) return 8;
    if (std::ranges::count(data_types, type) > 0) return 8 + 64;
    throw InputError{fmt::format("{} is no netrace packet type; the file is damaged", type)};
}

std::string printable(std::span<const char> padded) {
    std::string text{padded.begin(), std::ranges::find(padded, '\0')};
    const auto unprintable = [](char letter) { return letter < ' ' || letter > '~'; };
    std::ranges::replace_if(text, unprintable, '?');
    return text;
}

}  // namespace

NetraceReader::NetraceReader(const std::string& path) : path_{path}, file_{open_decompressed(path)} {
    at_place(path_ + ": header", [&] { read_header(); });
}

NetraceReader::NetraceReader(NetraceReader&&) noexcept = default;
NetraceReader& NetraceReader::operator=(NetraceReader&&) noexcept = default;
NetraceReader::~NetraceReader() = default;

bool NetraceReader::next(TracePacket& packet) {
    if (packets_read_ == packets_) {
        at_place(fmt::format("{}: after packet {} of {}", path_, packets_, packets_), [&] { expect_end(); });
        return false;
    }
    try {
        read_packet(packet);
        check(packet);
    } catch (const InputError& error) {  // not at_place, which would format the place for every packet
        throw InputError{
            fmt::format("{}: packet {} of {}: {}", path_, packets_read_ + 1, packets_, error.what())};
    }
    ++packets_read_;
    last_cycle_ = packet.cycle;
    last_id_ = packet.id;
    return true;
}

void NetraceReader::read_header() {
    U32 magic{};
    read_all(bytes_of(magic));
    if (magic != netrace_magic) {
        throw InputError{fmt::format("not a netrace trace; the name of a compressed one must end in {}",
                                     compressed_extensions)};
    }
    HeaderRecord header{};
    read_all(bytes_of(header));
    if (header.version != version_1_0) throw InputError{"only version 1.0 of the netrace format can be read"};
    name_ = printable(header.name);
    nodes_ = header.nodes;
    packets_ = header.packets;
    cycles_ = header.cycles;
    if (nodes_ == 0) throw InputError{"the trace has no nodes; netrace holds from 1 to 255"};
    if (cycles_ > limits::run_cycles) {
        throw InputError{fmt::format("{} cycles are past the limit of {}", cycles_, limits::run_cycles)};
    }

    const std::uint64_t notes_bytes = header.notes_bytes;
    const std::uint64_t regions = header.regions;
    const std::uint64_t unused_bytes = notes_bytes + regions * region_bytes;
    if (unused_bytes > limits::netrace_header_bytes) {
        throw InputError{fmt::format("{} bytes of notes and {} regions are past the limit of {} bytes in all",
                                     notes_bytes, regions, limits::netrace_header_bytes)};
    }
    std::vector<char> unused(unused_bytes);
    read_all(unused);
}

void NetraceReader::read_packet(TracePacket& packet) {
    PacketRecord record{};
    read_all(bytes_of(record));
    packet.cycle = record.cycle;
    packet.id = record.id;
    packet.source = record.source;
    packet.destination = record.destination;
    packet.bytes = bytes_of_type(record.type);
    packet.dependents.resize(record.dependents);
    for (auto& dependent : packet.dependents) {
        U32 id{};
        read_all(bytes_of(id));
        dependent = id;
    }
}

void NetraceReader::check(const TracePacket& packet) const {
    if (const NodeId node = std::max(packet.source, packet.destination); node >= nodes_) {
        throw InputError{fmt::format("node {} is outside the header's nodes, 0 to {}", node, nodes_ - 1)};
    }
    if (packet.cycle > limits::run_cycles) {
        throw InputError{fmt::format("cycle {} is past the limit of {}", packet.cycle, limits::run_cycles)};
    }
    if (packet.cycle < last_cycle_) {
        throw InputError{
            fmt::format("cycle {} follows cycle {}; cycles must not fall", packet.cycle, last_cycle_)};
    }
    if (packets_read_ > 0 && packet.id <= last_id_) {
        throw InputError{fmt::format("id {} follows id {}; ids must rise", packet.id, last_id_)};
    }
    for (const auto dependent : packet.dependents) {
        if (dependent > packet.id) continue;
        throw InputError{
            fmt::format("id {} lists id {} as waiting for it; only later ids can", packet.id, dependent)};
    }
}

// Reading on also makes the decompressor verify its trailer.
void NetraceReader::expect_end() {
    char extra = 0;
    if (read_some(bytes_of(extra)) == 0) return;
    throw InputError{"the file holds more than its header says; correct the header's packet count"};
}

std::size_t NetraceReader::read_some(std::span<char> bytes) {
    try {
        return file_->sgetn(bytes.data(), std::ssize(bytes));
    } catch (const std::ios_base::failure&) {
        throw InputError{
            fmt::format("the file is cut off, corrupt, or not compressed as its extension ({}) says",
                        compressed_extensions)};
    }
}

void NetraceReader::read_all(std::span<char> bytes) {
    if (read_some(bytes) < bytes.size())
        throw InputError{"the file is cut off here; copy or record it again"};
}

}  // namespace weft
