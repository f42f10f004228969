// nvcc's words for a mistake, for learners who have so far seen only clang's.
#pragma once

#include "explain/catalogue.hpp"

namespace wb::explain {

// The first error, or else warning, that `page` recognises in what nvcc printed for its example. It starts at the word
// "error" or "warning" and names no folder. Empty if there is none.
std::string nvcc_message_in(std::string_view log, const Page& page);

// The same of the page's recording. Empty unless that was made with Warpbook's nvcc.
std::string recorded_nvcc_message(const Page& page);

// What to say before such a message.
std::string nvcc_message_introduction();

}  // namespace wb::explain
