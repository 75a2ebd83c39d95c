#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <systemc>
#include <vector>

#include <weft/core/types.hpp>
#include <weft/tlm/options.hpp>

namespace weft {

class Network;

struct Message {
    NodeId source = 0;
    std::vector<std::uint8_t> bytes;
};

/// Sends and receives messages at a node. Those from one port to another arrive in the order sent.
class MessagePort : public sc_core::sc_module {
public:
    /// Throws InputError for what cannot work.
    MessagePort(const sc_core::sc_module_name& name, Network& network, NodeId node,
                const MessageOptions& options = {});
    ~MessagePort() override;

    /// From a thread: waits while too many messages are on their way. Throws InputError if the destination
    /// has no port on this one's channel.
    void send(NodeId destination, std::vector<std::uint8_t> bytes);

    /// From a thread: waits for a message.
    Message receive();

    /// These never wait, so they serve methods too.
    [[nodiscard]] bool try_send(NodeId destination, const std::vector<std::uint8_t>& bytes);
    std::optional<Message> try_receive();

    /// Fires when one of this port's messages has arrived, which makes room to send another.
    [[nodiscard]] const sc_core::sc_event& sent_event() const;
    [[nodiscard]] const sc_core::sc_event& received_event() const;

private:
    class Mailbox;
    std::unique_ptr<Mailbox> mailbox_;
};

}  // namespace weft
