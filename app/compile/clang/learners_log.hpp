// clang's log, as a learner should see it. They did not write the prelude and cannot open it, so no line speaks of it.
#pragma once

#include <string>
#include <string_view>

namespace wb::compile {

// An error inside the prelude moves to the learner's line that led there. Of a note on the prelude only the words stay,
// and only if they say more than where something is. `compiled` is what clang was given of `source`; if that is not
// all, a warning on host code may come from the gaps, and goes.
std::string learners_log(std::string_view log, std::string_view source, std::string_view compiled);

}  // namespace wb::compile
