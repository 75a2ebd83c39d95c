#pragma once

#include <cstdint>
#include <iosfwd>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <weft/core/types.hpp>

namespace weft {

struct TracePacket {
    Cycle cycle = 0;  ///< The earliest cycle at which it may enter the network.
    std::uint32_t id = 0;
    NodeId source = 0;
    NodeId destination = 0;
    unsigned bytes = 0;
    /// Later packets that wait for this one to arrive. An excerpt may list ids that it does not hold.
    std::vector<std::uint32_t> dependents;

    bool operator==(const TracePacket&) const = default;
};

/// Streams a netrace 1.0 file, plain or compressed, in constant memory. Its packets come with rising ids
/// and cycles that never fall; any fault in the file is an InputError.
class NetraceReader {
public:
    explicit NetraceReader(const std::string& path);
    NetraceReader(NetraceReader&&) noexcept;
    NetraceReader& operator=(NetraceReader&&) noexcept;
    ~NetraceReader();

    /// The benchmark's name, in printable ASCII.
    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] unsigned nodes() const { return nodes_; }
    [[nodiscard]] std::uint64_t packets() const { return packets_; }
    [[nodiscard]] Cycle cycles() const { return cycles_; }

    /// Reads one packet. The file is known to be whole only once this has returned false.
    bool next(TracePacket& packet);

private:
    void read_header();
    void read_packet(TracePacket& packet);
    void check(const TracePacket& packet) const;
    void expect_end();
    std::size_t read_some(std::span<char> bytes);
    void read_all(std::span<char> bytes);

    std::string path_;
    std::unique_ptr<std::streambuf> file_;
    std::string name_;
    unsigned nodes_ = 0;
    std::uint64_t packets_ = 0;
    Cycle cycles_ = 0;

    std::uint64_t packets_read_ = 0;
    Cycle last_cycle_ = 0;
    std::uint32_t last_id_ = 0;
};

}  // namespace weft
