#include <cstdlib>

#include "platform/system.hpp"

namespace wb::platform {

std::string environment_variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

std::string system_language() {
    for (const char* name : {"LC_ALL", "LC_MESSAGES", "LANG"})
        if (const std::string value = environment_variable(name); !value.empty())
            return value.substr(0, value.find_first_of("_.@"));
    return {};
}

}  // namespace wb::platform
