#pragma once

namespace weft {

/// Makes Ctrl-C and its like remove drafts and say so, and makes a closed pipe or a file size limit an
/// ordinary failure to write.
void set_up_signals();

}  // namespace weft
