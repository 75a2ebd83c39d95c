#pragma once

#include "platforms/noxim/flags.hpp"
#include "platforms/run/run_spec.hpp"

namespace weft::noxim {

/// The run that Noxim would make of these flags and the files that they name. Throws InputError.
RunSpec translate(const Flags& flags, bool ignore_unknown_keys);

}  // namespace weft::noxim
