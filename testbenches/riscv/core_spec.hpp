#pragma once

#include <optional>

#include <weft/device/device_type.hpp>

namespace weft::riscv {

enum class Coherence { automatic, directory, snooping };

struct CoreSpec final : DeviceSpec {
    Settings settings() override;
    [[nodiscard]] Outline outline() const override;
    [[nodiscard]] std::unique_ptr<Device> build(BuildContext& context) const override;

    std::string program;
    bool endless = false;
    std::uint64_t instruction_cache = 32U << 10U;
    std::uint64_t data_cache = 32U << 10U;
    unsigned ways = 4;
    Coherence coherence = Coherence::automatic;
    std::optional<std::uint64_t> quantum;
};

}  // namespace weft::riscv
