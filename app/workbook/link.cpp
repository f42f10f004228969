#include "workbook/link.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "platform/compress.hpp"
#include "text/base64.hpp"
#include "text/encoding.hpp"
#include "text/text.hpp"
#include "workbook/workbook_file.hpp"

namespace wb::workbook {
namespace {

constexpr int kLinkFormat = 1;
// The first word of each Link::Kind.
constexpr std::array<std::string_view, 8> kLinkWords = {"",       "code",   "explore", "lessons",
                                                        "lesson", "errors", "error",   "program"};

std::string percent_encoded(std::string_view name) {
    std::string encoded;
    for (const char c : name) {
        const bool plain = RE2::FullMatch(std::string_view(&c, 1), R"([\w-])");
        encoded += plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
    return encoded;
}

std::string percent_decoded(std::string_view text) {
    std::string bytes;
    for (size_t at = 0; at < text.size(); ++at) {
        unsigned char byte = 0;
        const char* digits = text.data() + at + 1;
        const bool escape =
            text[at] == '%' && at + 2 < text.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        bytes += escape ? static_cast<char>(byte) : text[at];
        at += escape ? 2 : 0;
    }
    return as_utf8(bytes);
}

std::string_view fragment_in(std::string_view text) {
    text = trimmed(text);
    if (const size_t mark = text.find('#'); mark != std::string_view::npos)
        text.remove_prefix(mark + 1);
    else if (text.find(':') != std::string_view::npos)
        return {};
    // What a link picks up from the sentence that it stood in.
    return text.substr(0, text.find_last_not_of("/.,;)>\"'") + 1);
}

InputError link_is_damaged() {
    return InputError(tr("This link is damaged, or a part of it is missing. Copy the whole link and try again."));
}

InputError link_is_too_large() {
    return InputError(tr("This link is past the limits, which are {} characters and {} KB of code.",
                         format_count(kMaxLinkCharacters), kMaxLinkBytes / 1000));
}

Slide unpacked_slide(const std::string& format, std::string_view letters) {
    uint32_t number = 0;
    if (!RE2::FullMatch(format, R"((\d+))", &number) || number == 0) throw link_is_damaged();
    if (number > kLinkFormat)
        throw InputError(tr("This link was made by a newer Warpbook. Update this one to open it."));
    const platform::Inflated text = platform::inflated(from_base64url(letters).value_or(""), kMaxLinkBytes);
    if (text.status == platform::Inflated::Status::TooLarge) throw link_is_too_large();
    if (text.status == platform::Inflated::Status::Damaged) throw link_is_damaged();
    try {
        return parse_workbook(text.bytes, "#code").open;
    } catch (const InputError& error) {
        throw InputError(tr("The workbook in this link cannot be opened.") + "\n" + error.what());
    }
}

std::optional<std::string> packed_slide(const Slide& slide) {
    if (slide.config.source.text.size() > kMaxLinkBytes) return std::nullopt;
    const std::string text = workbook_text({slide});
    if (text.size() > kMaxLinkBytes) return std::nullopt;
    const std::string fragment = fmt::format("code/{}/{}", kLinkFormat, to_base64url(platform::compressed(text)));
    return fragment.size() <= kMaxLinkCharacters ? std::optional(fragment) : std::nullopt;
}

}  // namespace

bool is_link(std::string_view text) {
    static const RE2 start(R"(^\s*(?:(?i:https?|warpbook):[^#\s]*#\S|#(?:code|lesson|error)/|)"
                           R"(#(?:explore|lessons|errors|program)\s*$))",
                           RE2::Latin1);
    return RE2::PartialMatch(text, start);
}

Link read_link(std::string_view text) {
    using Kind = Link::Kind;
    const std::string_view raw = fragment_in(text);
    if (raw.size() > kMaxLinkCharacters) throw link_is_too_large();
    std::vector<std::string> parts;
    for (const std::string_view part : split(raw, '/')) parts.push_back(percent_decoded(part));
    const auto kind = static_cast<Kind>(std::ranges::find(kLinkWords, parts.front()) - kLinkWords.begin());
    const bool is_named = kind == Kind::Lesson || kind == Kind::Error;
    if (kind == Kind::Code && parts.size() < 3) throw link_is_damaged();
    if (kind == Kind::Code) return {.kind = kind, .slide = unpacked_slide(parts[1], parts[2])};
    if (kind == Kind::Lesson && parts.size() == 3) return {kind, parts[2], parts[1]};
    if (is_named && parts.size() == 2) return {kind, parts[1]};
    if (is_named) throw link_is_damaged();
    if (kind > Kind::Program || parts.size() != 1)
        throw InputError(tr("Warpbook does not know this kind of link. It may be from a newer Warpbook."));
    return {kind};
}

std::optional<std::string> fragment_of(const Link& link) {
    if (link.kind == Link::Kind::Code) return packed_slide(link.slide);
    std::string fragment(kLinkWords.at(static_cast<size_t>(link.kind)));
    for (const std::string& part : {link.pack, link.name})
        if (!part.empty()) fragment += "/" + percent_encoded(part);
    return fragment;
}

}  // namespace wb::workbook
