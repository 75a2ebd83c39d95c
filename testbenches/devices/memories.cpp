#include <bit>

#include <weft/core/error.hpp>

#include "testbenches/devices/device_types.hpp"
#include "testbenches/devices/memory_controller.hpp"

namespace weft {
namespace {

constexpr double longest = 1e-3;

sc_core::sc_time as_time(double seconds) {
    return {seconds, sc_core::SC_SEC};
}

class SramSpec : public DeviceSpec {
public:
    SramSpec() = default;

    Settings settings() override {
        return range_settings(range_) +=
               {{"latency", "", field::time(latency_, 0, longest),
                 "The time of an access that need not wait."},
                {"bandwidth", "", field::bandwidth(bandwidth_, 1e3), "The limit of its data bus."}};
    }

    [[nodiscard]] Outline outline() const override { return {.range = range_}; }

    [[nodiscard]] std::unique_ptr<Device> build(BuildContext& context) const override {
        return std::make_unique<MemoryController>(context, controller());
    }

protected:
    SramSpec(double latency, double bandwidth) : latency_{latency}, bandwidth_{bandwidth} {}

    [[nodiscard]] virtual MemoryController::Spec controller() const {
        MemoryController::Spec spec;
        spec.latency = as_time(latency_);
        if (bandwidth_ != 0) spec.timing.time_per_byte = as_time(1).to_double() / bandwidth_;
        return spec;
    }

private:
    AddressRange range_;
    double latency_ = 2e-9;
    double bandwidth_ = 0;
};

class DramSpec final : public SramSpec {
public:
    DramSpec() : SramSpec{30e-9, 12.8e9} {}

    Settings settings() override {
        return SramSpec::settings() +=
               {{"banks", "", field::integer(banks_, 1, 1024),
                 "Each keeps one row open. Successive rows are in successive banks."},
                {"row", "", field::bytes(row_, 64, 1U << 20U), "The size of a row, a power of two."},
                {"activate", "", field::time(activate_, 0, longest), "The time to open a row."},
                {"precharge", "", field::time(precharge_, 0, longest), "The time to close a row."},
                {"reorder", "", field::time(reorder_, 0, longest),
                 "A request whose row is open may pass those that are up to this much older."}};
    }

private:
    [[nodiscard]] MemoryController::Spec controller() const override {
        if (!std::has_single_bit(row_))
            throw InputError{"has a row that is no power of two; use one such as 2 KiB"};
        MemoryController::Spec spec = SramSpec::controller();
        spec.has_rows = true;
        spec.reorder = as_time(reorder_);
        spec.timing.banks = banks_;
        spec.timing.row_bits = std::countr_zero(row_);
        spec.timing.activate = as_time(activate_).value();
        spec.timing.precharge = as_time(precharge_).value();
        return spec;
    }

    unsigned banks_ = 8;
    unsigned row_ = 2048;
    double activate_ = 15e-9;
    double precharge_ = 15e-9;
    double reorder_ = 500e-9;
};

}  // namespace

DeviceType memory_type() {
    return device_type<SramSpec>("memory", "An SRAM of any size. Only the pages in use take host memory.");
}

DeviceType dram_type() {
    return device_type<DramSpec>("dram", "A DRAM channel with banks, open rows and a bandwidth limit.");
}

}  // namespace weft
