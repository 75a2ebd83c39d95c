#pragma once

#include <map>
#include <string>

#include <weft/tlm/interconnect.hpp>
#include <weft/tlm/splitter.hpp>

namespace weft {

/// The waveform of one socket: its latest request and response, each shown at the time it takes effect.
class TransactionTrace {
public:
    TransactionTrace(const Interconnect& interconnect, const std::string& scope);

    void add_to(sc_core::sc_trace_file* file) const;

    void request(const Payload& payload, std::uint64_t address, Ticks time);
    void response(const Payload& payload, std::uint64_t address, Ticks time);

    /// Shows the id of the packets that leave or arrive now.
    void packet(std::uint64_t id) { packet_ = id; }

private:
    struct Signals {
        std::uint64_t count = 0;
        std::uint64_t address = 0;
        unsigned length = 0;
        unsigned command = 0;
        int status = 0;
    };

    void show_at(Ticks time, Signals& signals, const Payload& payload, std::uint64_t address);
    void update();

    const Interconnect& interconnect_;
    std::string scope_;
    Signals request_;
    Signals response_;
    std::uint64_t packet_ = 0;
    std::multimap<Ticks, std::pair<Signals*, Signals>> pending_;
    sc_core::sc_event due_;
};

}  // namespace weft
