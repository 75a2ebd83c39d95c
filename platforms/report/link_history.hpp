#pragma once

#include <vector>

#include <weft/fabric/level.hpp>

namespace weft::report {

/// The flits of each channel in equal windows of time. The windows double in length as the run goes on, so
/// that their number stays bounded.
class LinkHistory {
public:
    /// `counts` are those of all cycles before `cycle`. Call it at each pause of the run.
    void record(Cycle cycle, FlitCounts counts);

    /// Ends the last window with the run, which had `cycles`.
    void finish(Cycle cycles);

    [[nodiscard]] std::size_t windows() const { return totals_.empty() ? 0 : totals_.size() - 1; }
    [[nodiscard]] Cycle width() const { return width_; }

    /// Per cycle.
    [[nodiscard]] double flits(std::size_t window, std::size_t channel) const;
    [[nodiscard]] double ejected(std::size_t window) const;

private:
    void fill_to(Cycle cycle);
    void add_window();
    [[nodiscard]] double cycles_in(std::size_t window) const;

    std::vector<FlitCounts> totals_;  ///< At each multiple of the width.
    FlitCounts latest_;
    Cycle heard_ = 0;
    Cycle width_ = 1;
    Cycle end_ = never;
};

}  // namespace weft::report
