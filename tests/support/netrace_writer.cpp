#include "tests/support/netrace_writer.hpp"

#include <zstd.h>

#include <bit>
#include <boost/iostreams/device/back_inserter.hpp>
#include <boost/iostreams/filter/bzip2.hpp>
#include <boost/iostreams/filter/gzip.hpp>
#include <boost/iostreams/filtering_stream.hpp>
#include <fstream>
#include <stdexcept>

#include <weft/core/text.hpp>

namespace weft::test {
namespace {

namespace io = boost::iostreams;

template <unsigned width>
std::string little_endian(std::uint64_t value) {
    std::string bytes;
    for (unsigned i = 0; i < width; ++i) bytes += static_cast<char>(value >> (8 * i));
    return bytes;
}

std::string packet_bytes(const TracePacket& packet) {
    if (packet.bytes != 8 && packet.bytes != 72) throw std::invalid_argument{"netrace has 8 or 72 bytes"};
    constexpr unsigned read_request = 1;
    constexpr unsigned read_response = 2;
    std::string bytes = little_endian<8>(packet.cycle) + little_endian<4>(packet.id) + little_endian<4>(0) +
                        little_endian<1>(packet.bytes == 8 ? read_request : read_response) +
                        little_endian<1>(packet.source) + little_endian<1>(packet.destination) +
                        little_endian<1>(0) + little_endian<1>(packet.dependents.size());
    for (const auto dependent : packet.dependents) bytes += little_endian<4>(dependent);
    return bytes;
}

/// With the checksum that the zstd command writes, and Boost's filter does not.
std::string zstd_frame(const std::string& bytes) {
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context{ZSTD_createCCtx(), ZSTD_freeCCtx};
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    std::string frame(ZSTD_compressBound(bytes.size()), '\0');
    frame.resize(ZSTD_compress2(context.get(), frame.data(), frame.size(), bytes.data(), bytes.size()));
    return frame;
}

}  // namespace

std::string netrace_bytes(unsigned nodes, const std::vector<TracePacket>& packets) {
    const std::string extent =
        little_endian<8>(packets.empty() ? 0 : packets.back().cycle) + little_endian<8>(packets.size());
    std::string name = "test";
    name.resize(30);
    const std::string notes = std::string{"notes"} + '\0';
    const std::string region = little_endian<8>(0) + extent;

    std::string bytes = "UTJH" + little_endian<4>(std::bit_cast<std::uint32_t>(1.0F)) + name +
                        little_endian<2>(nodes) + extent + little_endian<4>(notes.size()) +
                        little_endian<4>(1) + little_endian<8>(0) + notes + region;
    for (const auto& packet : packets) bytes += packet_bytes(packet);
    return bytes;
}

std::string compress_for(const std::string& path, const std::string& bytes) {
    const std::string name = lower_case(path);
    if (name.ends_with(".zst")) return zstd_frame(bytes);
    std::string compressed;
    io::filtering_ostream stream;
    if (name.ends_with(".bz2")) stream.push(io::bzip2_compressor{});
    if (name.ends_with(".gz")) stream.push(io::gzip_compressor{});
    stream.push(io::back_inserter(compressed));
    stream << bytes;
    stream.reset();
    return compressed;
}

std::string write_netrace(const std::string& path, unsigned nodes, const std::vector<TracePacket>& packets) {
    std::ofstream{path, std::ios::binary} << compress_for(path, netrace_bytes(nodes, packets));
    return path;
}

}  // namespace weft::test
