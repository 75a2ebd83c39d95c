#pragma once

#include "testbenches/devices/master.hpp"
#include "testbenches/devices/profile.hpp"

namespace weft {

/// Plays traffic profiles, side by side or one after another as they wait for each other.
class ProfilePlayer final : public Master {
public:
    /// More than `most_underruns` underruns and overruns are a miss.
    ProfilePlayer(BuildContext& context, const std::vector<Profile>& profiles,
                  std::optional<double> requested, std::optional<std::uint64_t> most_underruns);

    [[nodiscard]] std::string waiting_for() const override;
    void report(DeviceReport& report) override;

private:
    enum class Stage { waiting, sending, draining, done };

    /// The profile's `waits`, `transactions` and `bytes` hold what is left of them.
    struct Stream : Profile {
        Stage stage = Stage::waiting;
        std::vector<Wait> gates{};  ///< The waits that go on to pause and resume it.
        Fifo fifo{};
        double end = forever;
        unsigned size = 0;  ///< Of its next transaction.
        unsigned under_way = 0;

        [[nodiscard]] bool can_send() const {
            return stage == Stage::sending && !is_pause && under_way < outstanding && fifo.allows(size);
        }
    };

    void advance() override;
    void answered(const Request& request) override;

    /// Returns whether anything changed.
    bool step(Stream& stream, double time);
    void begin(Stream& stream, double time);
    void send_next(Stream& stream);
    void draw_size(Stream& stream);
    void set_alarm(const Stream& stream);
    [[nodiscard]] bool holds(const Profile::Wait& wait) const;

    std::vector<Stream> streams_;
    Random random_;
    std::optional<double> requested_;
    std::optional<std::uint64_t> most_underruns_;
};

}  // namespace weft
