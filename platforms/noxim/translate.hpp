#pragma once

#include "platforms/noxim/flags.hpp"
#include "platforms/run/run_spec.hpp"

namespace weft::noxim {

/// The run that Noxim would make of these flags and the files that they name. Throws InputError.
RunSpec translate(const Flags& flags, bool ignore_unknown_keys);

/// The configuration and the power file that translate() reads. A name is empty where there is no file.
std::vector<std::string> configuration_files(const Flags& flags);

}  // namespace weft::noxim
