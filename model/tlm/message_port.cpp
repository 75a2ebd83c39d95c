#include <weft/tlm/message_port.hpp>

#include <fmt/format.h>

#include <weft/core/error.hpp>
#include <weft/tlm/packetizer.hpp>
#include <weft/tlm/pool.hpp>

namespace weft {

class MessagePort::Mailbox final : public Sender, public Receiver {
public:
    Mailbox(Interconnect& interconnect, const std::string& name, NodeId node, const MessageOptions& options)
        : Sender{interconnect, name, node, options.packets},
          Receiver{interconnect, name, node, options.queue},
          interconnect_{interconnect},
          channel_{options.channel},
          vacancies_{checked_outstanding(options.outstanding, name)} {
        const auto [place, is_new] = interconnect.message_ports.try_emplace({node, channel_}, this);
        if (is_new) return;
        throw InputError{fmt::format("{} and {} both take channel {} of node {}; give one another `channel`",
                                     name, interconnect.receiver_names[place->second->index()], channel_,
                                     node)};
    }

    [[nodiscard]] bool has_room() const { return vacancies_ != 0; }

    void post(NodeId destination, std::vector<std::uint8_t> bytes) {
        const auto found = interconnect_.message_ports.find({destination, channel_});
        if (found == interconnect_.message_ports.end()) {
            throw InputError{
                fmt::format("{} sends to node {}, which has no MessagePort on channel {}; add one",
                            interconnect_.receiver_names[index()], destination, channel_)};
        }
        --vacancies_;
        Letter& letter = letters_.take();
        letter.message = {Sender::node(), std::move(bytes)};
        letter.posted = interconnect_.cycle_at(interconnect_.now());
        send(letter, *found->second, VirtualNetwork::messages, letter.message.bytes.size(), channel_);
    }

    std::optional<Message> collect() {
        if (unread_.empty()) return std::nullopt;
        Message message = std::move(unread_.front());
        unread_.pop_front();
        taken();
        return message;
    }

    sc_core::sc_event sent;
    sc_core::sc_event received;

private:
    struct Letter : Transfer {
        Message message;
        Cycle posted = 0;
    };

    void deliver(Transfer& transfer) override {
        auto& letter = static_cast<Letter&>(transfer);
        auto& origin = static_cast<Mailbox&>(*letter.sender);
        FlowCounts& counts = origin.flow_to(*this).counts;
        counts.add(letter.posted, interconnect_.cycle_at(interconnect_.now()));
        counts.bytes_written += letter.message.bytes.size();
        unread_.push_back(std::move(letter.message));
        received.notify(sc_core::SC_ZERO_TIME);
        origin.letters_.give_back(letter);
        ++origin.vacancies_;
        origin.sent.notify(sc_core::SC_ZERO_TIME);
    }

    Interconnect& interconnect_;
    unsigned channel_;
    unsigned vacancies_;
    Pool<Letter> letters_;
    std::deque<Message> unread_;
};

MessagePort::MessagePort(const sc_core::sc_module_name& name, Network& network, NodeId node,
                         const MessageOptions& options)
    : sc_module{name},
      mailbox_{std::make_unique<Mailbox>(Interconnect::of(network), this->name(), node, options)} {}

MessagePort::~MessagePort() = default;

void MessagePort::send(NodeId destination, std::vector<std::uint8_t> bytes) {
    while (!mailbox_->has_room()) sc_core::wait(mailbox_->sent);
    mailbox_->post(destination, std::move(bytes));
}

Message MessagePort::receive() {
    for (;; sc_core::wait(mailbox_->received)) {
        if (std::optional<Message> message = try_receive()) return *std::move(message);
    }
}

bool MessagePort::try_send(NodeId destination, const std::vector<std::uint8_t>& bytes) {
    if (!mailbox_->has_room()) return false;
    mailbox_->post(destination, bytes);
    return true;
}

std::optional<Message> MessagePort::try_receive() {
    return mailbox_->collect();
}

const sc_core::sc_event& MessagePort::sent_event() const {
    return mailbox_->sent;
}

const sc_core::sc_event& MessagePort::received_event() const {
    return mailbox_->received;
}

}  // namespace weft
