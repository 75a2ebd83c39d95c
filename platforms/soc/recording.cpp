#include "platforms/soc/recording.hpp"

#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

namespace weft {

Recording::Recording(const std::string& path) : file_{path} {
    if (!lower_case(path).ends_with(".csv"))
        throw InputError{"record: give a name that ends in .csv, not " + path};
    file_.append(transaction_header);
}

}  // namespace weft
