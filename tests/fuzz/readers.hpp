// Each of Warpbook's readers, with what is then done with its result. None may crash, hang or throw on any text.
#pragma once

#include <map>
#include <string>

namespace wb::test {

// Each returns whether it accepted the text.
using Reader = bool (*)(const std::string& text);
const std::map<std::string, Reader>& readers();

}  // namespace wb::test
