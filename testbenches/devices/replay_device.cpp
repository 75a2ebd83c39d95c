#include <fmt/format.h>

#include <boost/endian/conversion.hpp>
#include <cstring>

#include <weft/core/error.hpp>

#include "testbenches/devices/device_types.hpp"
#include "testbenches/devices/master.hpp"
#include "testbenches/devices/transaction_csv.hpp"

namespace weft {
namespace {

class Replay final : public Master {
public:
    Replay(BuildContext& context, std::vector<TracedTransaction> rows, unsigned most)
        : Master{context}, rows_{std::move(rows)}, most_{most} {}

    [[nodiscard]] std::string waiting_for() const override {
        if (outstanding() != 0) return fmt::format("{} responses", outstanding());
        return stopped() || next_ == rows_.size() ? "" : "the time of its next transaction";
    }

    void report(DeviceReport& report) override {
        Master::report(report);
        report.has_requirement =
            std::ranges::any_of(rows_, [](auto& row) { return !row.writes && row.data; });
        if (!wrong_data_.empty()) report.faults.push_back(wrong_data_);
    }

private:
    void advance() override {
        constexpr double rounding = 1e-13;
        for (; next_ < rows_.size() && outstanding() < most_; ++next_) {
            const TracedTransaction& row = rows_[next_];
            if (const double due = row.nanoseconds * 1e-9; due > now() + rounding) return wake_at(due);
            Request& next = request(row.writes ? tlm::TLM_WRITE_COMMAND : tlm::TLM_READ_COMMAND, row.address,
                                    row.bytes, next_);
            if (row.writes && row.data) {
                const std::uint64_t little = boost::endian::native_to_little(*row.data);
                std::memcpy(next.bytes.data(), &little, row.bytes);
                send(next);
            } else {
                send_hollow(next);
            }
        }
    }

    void answered(const Request& request) override {
        const TracedTransaction& row = rows_[request.tag];
        if (row.writes || !row.data || !wrong_data_.empty()) return;
        std::uint64_t value = 0;
        std::memcpy(&value, request.bytes.data(), row.bytes);
        boost::endian::little_to_native_inplace(value);
        if (value == *row.data) return;
        wrong_data_ = fmt::format("the read of {:#x} at {} ns gave {:#x}, not {:#x}", row.address,
                                  row.nanoseconds, value, *row.data);
    }

    std::vector<TracedTransaction> rows_;
    std::size_t next_ = 0;
    unsigned most_;
    std::string wrong_data_;
};

class ReplaySpec final : public DeviceSpec {
public:
    Settings settings() override {
        return {{"file", "", field::path(file_, "a .csv file"), "The transaction trace."},
                {"device", "", field::text(device_, "a name"),
                 "Plays only the rows with this in the device column."},
                {"outstanding", "", field::integer(outstanding_, 1, Master::most_outstanding),
                 "The most transactions under way."}};
    }

    [[nodiscard]] Outline outline() const override {
        if (file_.empty()) throw InputError{"has no file; name one, as in file: trace.csv"};
        return {};
    }

    [[nodiscard]] std::unique_ptr<Device> build(BuildContext& context) const override {
        return std::make_unique<Replay>(context, read_transactions(file_, device_), outstanding_);
    }

private:
    std::string file_;
    std::string device_;
    unsigned outstanding_ = 128;
};

}  // namespace

DeviceType replay_type() {
    return device_type<ReplaySpec>("replay", "Plays a transaction trace, such as --record writes.");
}

}  // namespace weft
