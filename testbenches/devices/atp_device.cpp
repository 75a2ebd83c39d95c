#include "testbenches/devices/atp_file.hpp"
#include "testbenches/devices/device_types.hpp"
#include "testbenches/devices/profile_player.hpp"

namespace weft {
namespace {

class AtpSpec final : public DeviceSpec {
public:
    Settings settings() override {
        return {
            {"file", "", field::path(file_, "an .atp file"), "The profiles."},
            {"master", "", field::text(master_, "a master_id"), "Plays only this master's profiles."},
            {"target", "", field::text(target_, "a device's name"),
             "Takes addresses as offsets into this memory, and wraps them round at its end."},
            {"require.underruns", "", field::integer(most_underruns_, 0, Profile::unlimited),
             "The most underruns and overruns of its FIFOs; by default any number."},
        };
    }

    [[nodiscard]] Outline outline() const override {
        if (file_.empty()) throw InputError{"has no file; name one, as in file: video.atp"};
        const bool is_endless =
            std::ranges::any_of(read_atp_file(file_, master_, 1e-9), &Profile::is_endless);
        return {.lifetime = is_endless ? Lifetime::endless : Lifetime::finite};
    }

    [[nodiscard]] std::unique_ptr<Device> build(BuildContext& context) const override {
        std::vector<Profile> profiles = read_atp_file(file_, master_, context.period().to_seconds());
        for (Profile& profile : profiles) {
            if (target_.empty() || profile.is_pause) continue;
            profile.next_address = [target = context.range_of(target_), offset = profile.next_address](
                                       Random& random, unsigned size) {
                const std::uint64_t last = target.size - std::min<std::uint64_t>(target.size, size);
                return target.base + std::min(offset(random, size) % target.size, last);
            };
        }
        return std::make_unique<ProfilePlayer>(context, profiles, std::nullopt, most_underruns_);
    }

private:
    std::string file_;
    std::string master_;
    std::string target_;
    std::optional<std::uint64_t> most_underruns_;
};

}  // namespace

DeviceType atp_type() {
    return device_type<AtpSpec>("atp", "Plays AMBA Adaptive Traffic Profiles.");
}

}  // namespace weft
