#pragma once

#include <string>

#include "platforms/booksim/translate.hpp"
#include "testbenches/measurement/period_report.hpp"

namespace weft::booksim {

/// The final lines of BookSim's output, up to its run time.
std::string report(const BooksimRun& run, const PeriodReport& result);

}  // namespace weft::booksim
