#pragma once

#include <optional>
#include <span>
#include <string>

#include "testbenches/coherence/atomic.hpp"
#include "testbenches/riscv/instruction.hpp"

namespace weft::riscv {

/// What a hart needs from outside when its caches cannot serve it. Any call may take simulated time.
/// No result, or false, is an access fault. Accesses are aligned.
class Surroundings {
public:
    virtual ~Surroundings() = default;

    virtual bool fetch(Word address, std::span<Word> words) = 0;
    virtual std::optional<Word> load(Word address, unsigned size) = 0;
    virtual bool store(Word address, unsigned size, Word value) = 0;

    /// The old word, or for a conditional store 0 if it succeeded and 1 if not.
    virtual std::optional<Word> atomic(coherence::Atomic operation, Word address, Word operand) = 0;

    /// The reason for the last access fault.
    [[nodiscard]] virtual std::string refusal() const = 0;

    [[nodiscard]] virtual std::uint64_t cycles() const = 0;

    /// The timer's count, if there is a timer.
    [[nodiscard]] virtual std::optional<std::uint64_t> time() const = 0;

    /// The bits of mip.
    [[nodiscard]] virtual Word pending_interrupts() const = 0;
};

inline constexpr unsigned software_interrupt = 3;
inline constexpr unsigned timer_interrupt = 7;

}  // namespace weft::riscv
