#include "tests/support/catch.hpp"
#include "tests/support/command.hpp"
#include "tests/support/files.hpp"
#include "tests/support/vcd.hpp"

namespace weft::test {
namespace {

TEST_CASE("a packet that the network cannot carry is refused with the remedy") {
    const auto refused = [](Arguments arguments) {
        arguments.insert(arguments.begin(), "run");
        const Outcome outcome = weft_command(arguments);
        CHECK(outcome.status == 2);
        return outcome.err;
    };
    CHECK_THAT(refused({"--flow-control", "store-and-forward", "--packet", "1,9"}),
               mentions("raise --buffer"));
    CHECK_THAT(
        refused({"--flow-control", "cut-through", "--topology", "ring:8", "--vcs", "1", "--packet", "5"}),
        mentions("keeps 2 packets in one buffer"));
    CHECK_THAT(refused({"--bit-error-rate", "0.001", "--set", "network.resend=end-to-end"}),
               mentions("lower network.bit_error_rate"));
}

TEST_CASE("each buffered mechanism shows its own state in the waveform") {
    const std::vector<std::pair<std::string, std::string>> signals{
        {"backpressure=on-off", "link_from_node_1.on"},
        {"backpressure=ack-nack", "link_from_node_1.nacks"},
        {"bit_error_rate=0.001", "link_1_0.damaged"},
        {"shared_buffer=4", "link_1_0.pool"},
        {"flow_control=store-and-forward", "router_1.in1_fill0"},
        {"router.bypass=true", "router_1.out0_valid"},
        {"router.internal_speedup=2", "router_1.out0_queue"},
        {"router.organization=virtual-output-queues", "router_1.out0_queue"},
        {"router.organization=output-queued", "router_1.out0_queue"},
        {"router.organization=crosspoint", "router_1.out0_queue"}};
    const ScratchFolder folder;
    for (const auto& signal : signals) {
        CAPTURE(signal.first);
        weft_json({"run", "--topology", "line:4", "--rate", "0.9", "--vcs", "2", "--warmup", "0", "--cycles",
                   "300", "--set", "network." + signal.first, "--vcd", folder / "wave.vcd"});
        const Vcd vcd{folder / "wave.vcd"};
        const std::string name = "noc." + signal.second;
        bool changes = false;
        for (unsigned cycle = 1; cycle < 300; ++cycle) changes |= vcd.at(name, cycle) != vcd.at(name, 0);
        CHECK(changes);
    }
}

}  // namespace
}  // namespace weft::test
