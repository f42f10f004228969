#include "course/lesson_slides.hpp"

#include <algorithm>

#include "text/dialect.hpp"

namespace wb::course {
namespace {

std::string opening_of(const Prose& prose) {
    const auto first = std::ranges::find(prose, Paragraph::Kind::Text, &Paragraph::kind);
    return first == prose.end() ? "" : first->plain();
}

}  // namespace

std::vector<workbook::Slide> slides_of(const Lesson& lesson, const Question* question) {
    const DialectScope dialect_scope(lesson.task.config.source.dialect());
    const LessonText& text = lesson.text();
    std::vector<workbook::Slide> slides;
    const auto add = [&](workbook::Slide slide, std::string point) {
        slide.label = text.title;
        slide.point = std::move(point);
        if (slides.empty() || slides.back() != slide) slides.push_back(std::move(slide));
    };
    add(lesson.start, opening_of(text.idea));
    for (const Paragraph& paragraph : text.idea)
        for (const Span& span : paragraph.spans)
            if (const auto name = link_target(span.link, "launch"); name && lesson.launches.contains(*name))
                add(lesson.launches.at(*name), paragraph.plain());

    workbook::Slide task = question != nullptr ? question->slide : lesson.start,
                    answer = question != nullptr ? task : lesson.task;
    if (lesson.kind == Kind::Predict && question == nullptr) return slides;
    task.view.hidden = question != nullptr;
    if (task.view.hidden) task.view.detail = view::DetailView::None;
    add(task, question != nullptr ? question->text() : opening_of(text.task));
    if (lesson.is_handout && lesson.kind != Kind::Predict) return slides;
    if (lesson.needs_code()) {
        answer = lesson.start;
        answer.config.source = lesson.solution;
    }
    add(answer, opening_of(text.explanation));
    return slides;
}

}  // namespace wb::course
