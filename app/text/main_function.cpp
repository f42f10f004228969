#include "text/main_function.hpp"

#include <re2/re2.h>

#include "text/source.hpp"

namespace wb {

bool has_main(std::string_view source) {
    static const RE2 definition(R"(\bint\s+main\s*\()", RE2::Latin1);
    return source.find("main") != std::string_view::npos && RE2::PartialMatch(without_comments(source), definition);
}

}  // namespace wb
