#pragma once

#include <tlm_utils/peq_with_get.h>

#include <functional>
#include <span>

#include <weft/tlm/target_port.hpp>

namespace weft::coherence {

/// Makes a home's own accesses to its memory. They leave by the port's exits, as the network's do.
class MemoryCaller {
public:
    using Done = std::function<void()>;

    explicit MemoryCaller(TargetPort& port);

    /// `bytes` must last until `done` is called, which is once the memory's delay has passed. Throws
    /// InputError from a later process if the memory answers with an error.
    void call(tlm::tlm_command command, std::uint64_t address, std::span<std::uint8_t> bytes, Done done);

    /// Takes the memory's answer to a piece, unless the piece is the network's.
    bool take_answer(Piece& piece, const sc_core::sc_time& delay);

private:
    struct Call final : Transaction, tlm::tlm_mm_interface {
        void progressed() override {}
        void free(Payload* /*payload*/) override;

        MemoryCaller* caller = nullptr;
        Payload own_payload{this};
        Piece piece;
        std::span<std::uint8_t> rest_of_bytes;
        Done done;
    };

    void finish(Call& finished);

    TargetPort& port_;
    Pool<Call> calls_;
    tlm_utils::peq_with_get<Call> answered_{sc_core::sc_gen_unique_name("answered")};
};

}  // namespace weft::coherence
