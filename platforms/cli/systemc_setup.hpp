#pragma once

namespace weft {

/// Makes SystemC quiet and lean, as suits a program of Weft's own. Call it before anything else.
void set_up_systemc();

}  // namespace weft
