// The example of docs/integration.md: a processor and a memory that know nothing of Weft, joined by a mesh.

#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include <array>
#include <cstring>
#include <iostream>

#include <weft/weft.hpp>

namespace {

/// Writes a word and reads it back.
struct Cpu : sc_core::sc_module {
    tlm_utils::simple_initiator_socket<Cpu, 32> socket{"socket"};
    std::uint32_t word = 0;

    explicit Cpu(const sc_core::sc_module_name& name) : sc_module{name} {
        sc_core::sc_spawn([this] {
            std::uint32_t written = 0xc0ffee;
            access(tlm::TLM_WRITE_COMMAND, 0x8000'0010, written);
            access(tlm::TLM_READ_COMMAND, 0x8000'0010, word);
        });
    }

    void access(tlm::tlm_command command, std::uint64_t address, std::uint32_t& data) {
        tlm::tlm_generic_payload payload;
        payload.set_command(command);
        payload.set_address(address);
        payload.set_data_ptr(reinterpret_cast<unsigned char*>(&data));
        payload.set_data_length(sizeof data);
        payload.set_streaming_width(sizeof data);
        sc_core::sc_time delay;
        socket->b_transport(payload, delay);
        wait(delay);
    }
};

/// Takes 10 ns for an access.
struct Ram : sc_core::sc_module {
    tlm_utils::simple_target_socket<Ram, 64> socket{"socket"};
    std::array<unsigned char, 0x1000> bytes{};

    explicit Ram(const sc_core::sc_module_name& name) : sc_module{name} {
        socket.register_b_transport(this, &Ram::transport);
    }

    void transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
        unsigned char* place = &bytes.at(payload.get_address());
        if (payload.is_read()) std::memcpy(payload.get_data_ptr(), place, payload.get_data_length());
        if (payload.is_write()) std::memcpy(place, payload.get_data_ptr(), payload.get_data_length());
        payload.set_response_status(tlm::TLM_OK_RESPONSE);
        delay += sc_core::sc_time{10, sc_core::SC_NS};
    }
};

}  // namespace

int sc_main(int /*argc*/, char** /*argv*/) {
    Cpu cpu{"cpu"};
    Ram ram{"ram"};

    weft::Network noc{"noc", weft::parse_network("{topology: 'mesh:4x4', clock: 1 GHz, timing: cycle}")};
    weft::InitiatorInterface<32> cpu_ni{"cpu_ni", noc, /*node*/ 0};
    weft::TargetInterface<64> ram_ni{"ram_ni", noc, /*node*/ 15, {/*base*/ 0x8000'0000, /*size*/ 0x1000}};
    cpu.socket.bind(cpu_ni.socket);
    ram_ni.socket.bind(ram.socket);

    sc_core::sc_start();

    std::cout << "read 0x" << std::hex << cpu.word << std::dec << '\n';
    for (const weft::FlowStatistics& flow : weft::flow_statistics(noc)) {
        std::cout << flow.source << " to " << flow.destination << ": " << flow.latency.count()
                  << " transactions, " << flow.latency.mean() << " cycles each\n";
    }
    return cpu.word == 0xc0ffee ? 0 : 1;
}
