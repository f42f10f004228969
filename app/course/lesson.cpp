#include "course/lesson.hpp"

#include <re2/re2.h>

#include <array>

#include "text/language.hpp"
#include "text/text.hpp"

namespace wb::course {
namespace {

namespace fs = std::filesystem;
using platform::TomlTable;
using workbook::Slide;

constexpr std::array<std::string_view, 4> kKindNames = {"predict", "match", "fix", "write"};
constexpr std::array<std::string_view, 16> kQuestionKindNames = {
    "cells-of-thread", "cells-of-warp", "cells-of-block", "cells-never-written",
    "cells-contested", "threads",       "warps",          "idle-threads",
    "written",         "never-written", "contested",      "out-of-bounds",
    "divergent-warps", "sectors",       "conflicts",      "value"};

compile::Source code_named(const TomlTable& table, std::string_view key, const std::string& usual,
                           const Lesson& lesson) {
    const fs::path name = table.text_or(key, usual);
    if (name.has_parent_path() || !lesson.files.has(lesson.folder / name))
        table.fail(key, tr("names {}, which is not in the lesson's folder", name.string()));
    return read_lesson_code(lesson.folder / name, lesson.files);
}

Slide read_launch(const TomlTable& table, const Lesson& lesson, std::vector<std::string_view> own_keys) {
    Slide base = lesson.start;
    if (table.has("file")) base.config.source = code_named(table, "file", {}, lesson);
    own_keys.emplace_back("file");
    return workbook::read_slide(table, std::move(base), std::move(own_keys));
}

void read_prediction(const TomlTable& table, Lesson& lesson) {
    constexpr int64_t kMax = 1 << 20;
    lesson.task = read_launch(table, lesson, {"ask", "subject", "vary", "fit"});
    Prediction& prediction = lesson.prediction;
    prediction = {static_cast<QuestionKind>(table.choice("ask", kQuestionKindNames)),
                  table.number_within("subject", 0, INT32_MAX, 0),
                  {},
                  table.flag("fit")};
    if (!table.has("vary")) return;
    const TomlTable vary = table.table("vary");
    for (const std::string& name : vary.keys()) {
        std::vector<int64_t> range = vary.numbers(name);
        if (range.size() == 2) range.push_back(1);
        if (range.size() != 3 || range[0] < 0 || range[0] > range[1] || range[1] > kMax || range[2] < 1)
            vary.fail(name, tr("must be [least, most] or [least, most, step]"));
        prediction.variations.push_back({name, range[0], range[1], range[2]});
    }
}

void read_budget(const TomlTable& table, Lesson& lesson) {
    constexpr int64_t kAsTheSolution = 100, kMaxPercent = 100'000;
    const auto for_programs = kCostKeys.begin() + static_cast<ptrdiff_t>(Cost::DeviceBytes);
    table.allow_only(lesson.is_program ? std::vector(for_programs, kCostKeys.end())
                                       : std::vector(kCostKeys.begin(), for_programs));
    for (size_t i = 0; i < kCostKeys.size(); ++i)
        if (table.has(kCostKeys[i]))
            lesson.budget[static_cast<Cost>(i)] =
                static_cast<uint64_t>(table.number_within(kCostKeys[i], kAsTheSolution, kMaxPercent, 0));
}

void read_checking(const TomlTable& file, Lesson& lesson) {
    const std::string extension = fs::path(lesson.start.config.source.name).extension();
    if (!lesson.is_handout) lesson.solution = code_named(file, "solution", "solution" + extension, lesson);
    lesson.tolerance = {file.amount("tolerance", Tolerance().relative), file.amount("absolute_tolerance", 0)};
    lesson.is_program = file.flag("program");
    lesson.ignored = file.texts("ignore");
    for (const TomlTable& table : file.tables("case")) {
        if (lesson.is_program) table.allow_only({"command_line"});
        lesson.cases.push_back({lesson.is_program ? lesson.start : workbook::read_slide(table, lesson.start),
                                table.texts("command_line")});
    }
    if (lesson.cases.empty()) file.fail("case", tr("is missing"));
    if (file.has("budget")) read_budget(file.table("budget"), lesson);
    if (!file.has("data")) return;
    const std::vector<int64_t> range = file.numbers("data");
    if (range.size() != 2 || range[0] > range[1]) file.fail("data", tr("must be [least, most]"));
    lesson.data = {range[0], range[1]};
}

// A handout lacks the launches that showed the solution.
void unlink_missing_launches(Prose& prose, const Lesson& lesson) {
    for (Paragraph& paragraph : prose)
        for (Span& span : paragraph.spans)
            if (const auto name = link_target(span.link, "launch"); name && !lesson.launches.contains(*name))
                span.link.clear();
}

void read_texts(Lesson& lesson) {
    std::vector<std::string> languages = {""};
    for (const fs::path& file : lesson.files.files_in(lesson.folder))
        if (std::string code; RE2::FullMatch(file.filename().string(), R"(lesson\.(\w+)\.md)", &code))
            languages.push_back(code);
    for (const std::string& language : languages) {
        const fs::path file = lesson.folder / text_file_name(language);
        LessonText& text = lesson.texts[language] =
            parse_lesson_text(lesson.files.text(file, limits::kSourceBytes), file);
        if (!lesson.is_handout) continue;
        for (Prose* prose : {&text.idea, &text.task, &text.explanation}) unlink_missing_launches(*prose, lesson);
        for (Prose& hint : text.hints) unlink_missing_launches(hint, lesson);
    }
}

}  // namespace

const LessonText& Lesson::text() const {
    return texts.at(texts.contains(current_language().code) ? current_language().code : "");
}

// With no folder to include from, code cannot include its own solution.
compile::Source read_lesson_code(const fs::path& file, const PackFiles& files) {
    compile::Source source = launch::source_at(file, files.text(file, limits::kSourceBytes));
    source.folder.clear();
    return source;
}

std::string text_file_name(const std::string& language) {
    return language.empty() ? "lesson.md" : "lesson." + language + ".md";
}

Lesson read_lesson(const fs::path& folder, const std::string& pack, const PackFiles& files) {
    const TomlTable file = files.toml(folder / "lesson.toml", kLessonFormat);
    Lesson lesson{.pack = pack,
                  .name = folder.filename(),
                  .folder = folder,
                  .files = files,
                  .kind = static_cast<Kind>(file.choice("kind", kKindNames)),
                  .errors = file.texts("errors"),
                  .is_handout = file.flag("handout")};
    std::vector<std::string_view> keys = {"format", "kind", "errors", "start", "launch", "handout"};
    if (lesson.needs_code())
        keys.insert(keys.end(), {"solution", "program", "case", "budget", "tolerance", "absolute_tolerance"});
    else
        keys.emplace_back(lesson.kind == Kind::Predict ? "question" : "target");
    if (lesson.needs_code() && !file.flag("program")) keys.insert(keys.end(), {"ignore", "data"});
    file.allow_only(keys);

    const TomlTable start = file.table("start");
    // A lesson's text speaks of one picture, so its layout is never left to depend on the kernel.
    lesson.start = workbook::read_slide(start,
                                        {.config = {.source = code_named(start, "file", "kernel.cu", lesson)},
                                         .view = {.layout = view::Layout::OneArray}},
                                        {"file"});
    if (file.has("launch")) {
        const TomlTable launches = file.table("launch");
        for (const std::string& name : launches.keys())
            lesson.launches[name] = read_launch(launches.table(name), lesson, {});
    }
    if (lesson.kind == Kind::Predict) read_prediction(file.table("question"), lesson);
    if (lesson.kind == Kind::Match) lesson.task = workbook::read_slide(file.table("target"), lesson.start);
    if (lesson.needs_code()) read_checking(file, lesson);
    read_texts(lesson);
    return lesson;
}

std::string name_of(Kind kind) {
    const std::array names = {tr("Predict"), tr("Match the picture"), tr("Find the bug"), tr("Write the code")};
    return names[static_cast<size_t>(kind)];
}

}  // namespace wb::course
