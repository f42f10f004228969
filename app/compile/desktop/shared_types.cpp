#include "compile/desktop/shared_types.hpp"

#include <fmt/format.h>

#include "compile/clang/source_tokens.hpp"
#include "ptx/debug_info.hpp"

namespace wb::compile {

std::string with_shared_types(const std::string& source) {
    using namespace outline;
    const std::vector<Token> tokens = lex(source).code;
    std::string text;
    size_t copied = 0;
    for (size_t at = 0; at < tokens.size(); ++at) {
        if (tokens[at] != "__shared__") continue;
        std::string constants;
        for (int angles = 0; at < tokens.size() && tokens[at] != ";"; at = after_group(tokens, at)) {
            angles += tokens[at] == "<" ? 1 : tokens[at] == ">" ? -1 : 0;
            if (angles == 0 && is_name(tokens[at]) && is_among(token_at(tokens, at + 1), {"[", ",", ";"}))
                constants += fmt::format(" [[maybe_unused]] constexpr decltype({1})* {0}{1} = nullptr;",
                                         ptx::kSharedTypePrefix, tokens[at]);
        }
        if (at >= tokens.size()) break;
        const auto end = static_cast<size_t>(tokens[at].data() - source.data()) + 1;
        text += source.substr(copied, end - copied) + constants;
        copied = end;
    }
    return text + source.substr(copied);
}

}  // namespace wb::compile
