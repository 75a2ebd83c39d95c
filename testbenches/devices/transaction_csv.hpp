#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace weft {

/// A row of a transaction trace.
struct TracedTransaction {
    static constexpr unsigned most_data_bytes = 8;

    double nanoseconds = 0;
    std::uint64_t address = 0;
    unsigned bytes = 0;
    bool writes = false;
    std::optional<std::uint64_t> data;  ///< Little-endian: what a write stores, or what a read must return.
};

/// The rows of a CSV file in order of time: all, or those of one `device`. Throws InputError.
std::vector<TracedTransaction> read_transactions(const std::string& path, const std::string& device);

inline constexpr const char* transaction_header = "time_ns,device,command,address,bytes,data\n";

/// The line for a row, under that header.
std::string transaction_line(const TracedTransaction& row, const std::string& device);

}  // namespace weft
