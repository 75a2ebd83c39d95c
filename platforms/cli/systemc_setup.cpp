#include "platforms/cli/systemc_setup.hpp"

#include <cstdlib>
#include <systemc>

namespace weft {

void set_up_systemc() {
    setenv("SYSTEMC_DISABLE_COPYRIGHT_MESSAGE", "1", 1);
    sc_core::sc_report_handler::set_actions(sc_core::SC_INFO, sc_core::SC_DO_NOTHING);
}

}  // namespace weft
