// A sanitizer needs terabytes of addresses, so its build has no cap.
#include "platform/process.hpp"

namespace wb::platform {

void cap_memory(uint64_t /*bytes*/) {}

}  // namespace wb::platform
