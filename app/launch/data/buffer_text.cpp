#include "launch/data/buffer_text.hpp"

#include <re2/re2.h>

#include "text/text.hpp"

namespace wb::launch {

BufferText BufferText::of(std::string_view text) {
    static const RE2 form(R"((?s)(\w+)\s*\[\s*([^\]]*?)\s*\]\s*(?:=\s*(.+))?)", RE2::Latin1);
    BufferText parts;
    if (RE2::FullMatch(trimmed(text), form, &parts.type, &parts.size, &parts.fill)) return parts;
    return {.fill = std::string(trimmed(text))};
}

std::string BufferText::text() const {
    return type.empty() ? fill : fmt::format("{}[{}]{}{}", type, size, fill.empty() ? "" : "=", fill);
}

bool BufferText::has_data() const { return has_list() || FileFill::of(fill); }

std::optional<FileFill> FileFill::of(std::string_view fill) {
    static const RE2 form(R"re((?s)(csv|gr[ae]y|rgba?)\s*\(\s*(?:"(.*)"|'(.*)'|(.*?))\s*\))re", RE2::Latin1);
    std::string kind, quoted, single_quoted, bare;
    if (!RE2::FullMatch(fill, form, &kind, &quoted, &single_quoted, &bare)) return std::nullopt;
    return FileFill{quoted + single_quoted + bare, kind == "csv" ? 0U : kind == "rgb" ? 3U : kind == "rgba" ? 4U : 1U};
}

std::string FileFill::text() const {
    const std::string_view kind = channels == 0 ? "csv" : channels == 1 ? "grey" : channels == 3 ? "rgb" : "rgba";
    return name == kSamplePicture ? fmt::format("{}({})", kind, name) : fmt::format("{}(\"{}\")", kind, name);
}

bool uses_data_notation(std::string_view argument) {
    static const RE2 plain_size(R"([\d\sxX]+)"), vector_type(R"(\w+\d)");
    const BufferText parts = BufferText::of(argument);
    if (FileFill::of(parts.fill) || parts.fill.find('/') != std::string::npos) return true;
    return !parts.type.empty() &&
           (parts.has_list() || !RE2::FullMatch(parts.size, plain_size) || RE2::FullMatch(parts.type, vector_type));
}

}  // namespace wb::launch
