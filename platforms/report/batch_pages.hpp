#pragma once

#include "platforms/report/page.hpp"

namespace weft {
class Curve;
struct StudyResult;
}  // namespace weft

/// The pages of commands that do many runs.
namespace weft::report {

Page sweep_page(const std::vector<Curve>& curves);

/// Throws InputError.
Page study_page(const StudyResult& result);

}  // namespace weft::report
