#include <sys/resource.h>

#include "platform/process.hpp"

namespace wb::platform {

void cap_memory(uint64_t bytes) {
    const rlimit limit{bytes, bytes};
    setrlimit(RLIMIT_DATA, &limit);
}

}  // namespace wb::platform
