#include "text/language.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <atomic>

#include "text/dialect.hpp"
#include "text/text.hpp"

namespace wb {
namespace {

std::atomic<const Language*> current = nullptr;

// A language that lacks the OpenCL wording keeps to its own words for CUDA's, rather than fall back to English.
std::string in_dialect(std::string_view english, std::string_view key) {
    const auto& texts = current_language().texts;
    const bool reword = dialect_is_opencl() && (!texts.contains(key) || texts.contains(in_opencl_words(key)));
    return reword ? in_opencl_words(english) : std::string(english);
}

}  // namespace

const Language& current_language() {
    static const Language english;
    const Language* language = current;
    return language != nullptr ? *language : english;
}

void set_language(const Language& language) { current = &language; }

std::string_view translated(std::string_view english) {
    const auto& texts = current_language().texts;
    const auto found = texts.find(english);
    return found == texts.end() ? english : found->second.back();
}

std::string format_translated(fmt::string_view english, fmt::format_args args) {
    const std::string_view key(english.data(), english.size());
    return fmt::vformat(translated(in_dialect(key, key)), args);
}

std::string format_counted(uint64_t count, std::string_view one, std::string_view many, fmt::format_args args) {
    const Language& language = current_language();
    const auto found = language.texts.find(in_dialect(many, many));
    if (found == language.texts.end()) return fmt::vformat(in_dialect(count == 1 ? one : many, many), args);
    const auto rule = std::ranges::find_if(language.plural_rules, [&](const std::string& pattern) {
        return RE2::FullMatch(std::to_string(count), pattern);
    });
    const auto form = static_cast<size_t>(rule - language.plural_rules.begin());
    return fmt::vformat(found->second[std::min(form, found->second.size() - 1)], args);
}

std::string format_count(uint64_t number) {
    std::string digits = std::to_string(number);
    for (size_t at = digits.size(); at > 3;) digits.insert(at -= 3, current_language().thousands);
    return digits;
}

}  // namespace wb
