#include <weft/tlm/regulator.hpp>

#include <algorithm>
#include <cmath>

#include <weft/core/error.hpp>

namespace weft {

Regulator::Regulator(const Qos& qos, const NetworkSpec& network, const std::string& user)
    : acts_{qos.is_urgent() || qos.limit != 0} {
    const auto require = [&](bool holds, const char* complaint) {
        if (!holds) throw InputError{user + ": " + complaint};
    };
    require(qos.slack >= 0 && qos.guarantee >= 0 && qos.limit >= 0 && (qos.weight == 0 || qos.weight >= 1),
            "quality of service takes no negative value, and no weight below 1");
    require(!qos.needs_age() || network.timing != Timing::fast,
            "fast timing cannot honour a priority, slack, guarantee or weight; leave it out, or use timing: "
            "cycle "
            "with arbitration: age");
    require(!qos.needs_age() || network.arbitration == Arbitration::age,
            "a priority, slack, guarantee or weight needs network.arbitration: age");
    require(qos.weight == 0 || !qos.is_urgent(),
            "a weight does not go with a priority, slack or guarantee; give one or the other");

    const double hertz = network.clock_hertz;
    const double step = network.priority_step;
    head_start_ = step * std::max(qos.priority, qos.guarantee != 0 && qos.slack == 0 ? 1U : 0U);
    if (qos.slack != 0) head_start_ += step - qos.slack * hertz;
    require(qos.guarantee == 0 || head_start_ > 0, "a guarantee needs a slack below network.priority_step");
    if (qos.limit != 0) limit_spacing_ = hertz / qos.limit;
    allowance_ = limit_spacing_ * qos.allowance;
    if (qos.guarantee != 0) guarantee_spacing_ = hertz / qos.guarantee;
}

Clearance Regulator::regulate(Cycle ready, unsigned bytes) {
    auto time = static_cast<double>(ready);
    if (limit_spacing_ != 0) {
        const double due = std::max(limit_due_, time);
        time = std::max(time, std::ceil(due - allowance_));
        limit_due_ = due + bytes * limit_spacing_;
    }
    double shift = -head_start_;
    if (guarantee_spacing_ != 0) {
        // Running ahead of the guarantee uses up the head start, but never leaves a debt.
        guarantee_due_ = std::clamp(guarantee_due_, time, time + head_start_);
        shift += guarantee_due_ - time;
        guarantee_due_ += bytes * guarantee_spacing_;
    }
    return {static_cast<Cycle>(time), static_cast<std::int64_t>(time + 1 + shift)};
}

}  // namespace weft
