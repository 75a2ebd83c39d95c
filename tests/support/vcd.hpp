#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace weft::test {

/// A VCD file with a timescale of 1 ps. Times are in nanoseconds, and names leave out the top scope.
class Vcd {
public:
    explicit Vcd(const std::string& path);

    [[nodiscard]] std::uint64_t at(const std::string& name, std::uint64_t time) const;
    [[nodiscard]] bool has(const std::string& name) const { return codes_.contains(name); }
    [[nodiscard]] std::size_t signals() const { return codes_.size(); }
    [[nodiscard]] std::uint64_t last_time() const { return now_ / 1000; }

private:
    void read_definitions(std::istream& file);

    std::map<std::string, std::string> codes_;
    std::map<std::string, std::map<std::uint64_t, std::uint64_t>> changes_;  ///< By code and time.
    std::uint64_t now_ = 0;
};

}  // namespace weft::test
