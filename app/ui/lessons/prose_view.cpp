#include "ui/lessons/prose_view.hpp"

#include <algorithm>

#include "text/text.hpp"
#include "ui/kit/code.hpp"
#include "ui/kit/layout.hpp"

namespace wb::ui {
namespace {

void draw_code(const std::string& code) {
    const Card card(picture::kClear, theme().well);
    Highlighter highlighter;
    std::vector<TextRun> runs;
    for (const std::string_view line : lines_of(code)) {
        if (!runs.empty()) runs.push_back({"\n", kCode});
        std::ranges::move(highlighter.runs(line), std::back_inserter(runs));
    }
    flow(runs);
}

std::string draw_words(const course::Paragraph& paragraph) {
    std::vector<TextRun> runs;
    runs.reserve(paragraph.spans.size());
    for (const course::Span& span : paragraph.spans)
        runs.push_back({span.text,
                        {Size::Body, span.code     ? Face::Mono
                                     : span.strong ? Face::Bold
                                                   : Face::Regular},
                        !span.link.empty() ? theme().accent
                        : span.code        ? theme().keyword
                                           : theme().text,
                        span.code,
                        span.link});
    return flow(runs);
}

}  // namespace

void draw_prose(const course::Prose& prose, std::string& clicked) {
    using Kind = course::Paragraph::Kind;
    for (const course::Paragraph& paragraph : prose) {
        if (&paragraph != &prose.front() && paragraph.kind != Kind::Item) ImGui::Dummy({});
        if (paragraph.kind == Kind::Code) {
            draw_code(paragraph.spans.front().text);
            continue;
        }
        if (paragraph.kind == Kind::Item) {
            kBody.draw(ImGui::GetCursorScreenPos(), theme().muted, paragraph.marker);
            ImGui::SetCursorPosX(ImGui::GetCursorPosX() + em(1.3));
        }
        clicked += draw_words(paragraph);
    }
}

}  // namespace wb::ui
