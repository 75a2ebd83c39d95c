#pragma once

namespace weft {

/// Makes Ctrl-C and its like remove drafts and say so, and makes a closed pipe or a file size limit an
/// ordinary failure to write.
void set_up_signals();

/// For work that is stored as it goes.
void say_how_to_resume_on_signals();

}  // namespace weft
