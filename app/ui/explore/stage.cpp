#include "ui/explore/stage.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "analysis/naming.hpp"
#include "picture/sentences.hpp"
#include "text/language.hpp"
#include "text/text.hpp"
#include "ui/explore/findings_pane.hpp"
#include "ui/explore/legend.hpp"
#include "ui/explore/refusal.hpp"
#include "ui/kit/keys.hpp"
#include "ui/kit/layout.hpp"

namespace wb::ui {
namespace {

constexpr double kZoomPerKey = 1.6;

// A slide has no side pane. Its picture shows races and stray writes, and the first fault of any other kind is named.
void draw_unpictured(const workbook::Pipeline& results) {
    const auto name = [](const std::string& what, uint32_t line) {
        verbatim(shortened(tr("Line {}: {}", line, what), kBold, room()), kBold, theme().problem);
    };
    if (results.outcome()->status == workbook::Outcome::Status::CompileError)
        for (const auto& [line, mark] : marks_of(results.outcome()->build->explanation, Wording::Brief))
            if (mark.ink == theme().problem) return name(mark.note, line);
    if (!results.outcome()->ran()) return;
    for (const analysis::Finding& finding : results.findings())
        if (const Fault& fault = finding.fault;
            fault.kind != FaultKind::Race &&
            (fault.kind != FaultKind::OutOfBounds || fault.actor.access == Access::Read || fault.buffer < 0))
            return name(finding.title, finding.line);
}

void draw_sentence(const Bench& bench, bool presenting) {
    const workbook::Pipeline& results = bench.book.results;
    const float top = ImGui::GetCursorPosY();
    if (bench.viewer.hidden)
        prose(bench.quiz.question.empty() ? tr("What will happen?") : bench.quiz.question, kTitle, theme().accent);
    else if (!results.outcome())
        prose(tr("Compiling…"), kTitle, theme().muted);
    else
        prose(picture::headline(*results.outcome(), bench.viewer.sheet().get()), kTitle);
    if (presenting && !bench.viewer.hidden && results.outcome() && !stage_has_messages(bench)) draw_unpictured(results);
    const workbook::Slide* slide = bench.slide();
    const bool asks = bench.viewer.hidden && slide != nullptr && slide->asks() && slide->point != bench.quiz.question;
    if (slide != nullptr && !slide->point.empty() && (asks || !bench.viewer.hidden) &&
        (presenting ? !bench.list.empty() : !bench.in_lesson))
        prose(translated(slide->point), kSmall, theme().muted);
    if (presenting) return;
    // Two lines of room, so that the picture stays put while a dimension is dragged.
    keep_room(top + 2 * kTitle.height() + em(0.55));
}

std::string thread_heading(const Shape& shape) {
    return tr_count(shape.blocks(), "THREADS · 1 block of {2}", "THREADS · {1} blocks of {2}",
                    analysis::spell(shape.grid), analysis::spell(shape.block));
}

void draw_thread_heading(const Shape& shape, const ImRect& row) {
    ImGui::SetCursorScreenPos(row.Min);
    verbatim(shortened(thread_heading(shape), kLabel, row.GetWidth()), kLabel, theme().muted);
    help(
        tr("Every thread of the launch, block by block. Bright lines go round each warp of 32. Point at a thread or a "
           "block to see its cells."));
}

workbook::Highlight of_step(const workbook::Sheet& sheet, const replay::Step& step) {
    workbook::Highlight highlight;
    if (sheet.snapshot != nullptr) highlight.cells = sheet.snapshot->last_cells;
    for (uint32_t lane = 0; lane < kWarpSize; ++lane)
        if ((step.lanes >> lane & 1) != 0) highlight.threads.push_back(step.first_thread + lane);
    return highlight;
}

void draw_picks(const Canvas& canvas, const Quiz& quiz) {
    std::vector<int64_t> picked(quiz.picks.begin(), quiz.picks.end()), right, wrong, missed;
    if (quiz.right.empty()) return canvas.mark(picked, theme().accent, Icon::Tick);
    std::ranges::set_intersection(picked, quiz.right, std::back_inserter(right));
    std::ranges::set_difference(picked, quiz.right, std::back_inserter(wrong));
    std::ranges::set_difference(quiz.right, picked, std::back_inserter(missed));
    canvas.mark(right, theme().good, Icon::Tick);
    canvas.mark(wrong, theme().problem, Icon::Close);
    canvas.mark(missed, theme().text, Icon::Plus);
}

void draw_target_heading(const workbook::Sheet& target, const ImRect& row) {
    ImGui::SetCursorScreenPos(row.Min);
    const std::string title = tr("MAKE THIS PICTURE");
    flow({{title + "  ", kLabel, theme().accent},
          {shortened(without_stress(target.verdict), kSmall, row.GetWidth() - kLabel.width(title) - em(1)), kSmall,
           theme().muted}});
    help(target.verdict);
}

void draw_zoom(Canvas& canvas, ImVec2 top_right) {
    ImGui::SetCursorScreenPos(top_right - ImVec2(3 * pill_height(), em(0.3)));
    if (icon_button(Icon::Minus, tr("Zoom out"), !canvas.is_fitted(), "-")) canvas.zoom(1 / kZoomPerKey);
    ImGui::SameLine(0, 0);
    if (icon_button(Icon::Plus, tr("Zoom in"), true, tr("+, or scroll over the picture"))) canvas.zoom(kZoomPerKey);
    ImGui::SameLine(0, 0);
    if (icon_button(Icon::Fit, tr("Fit"), !canvas.is_fitted(), "F")) canvas.fit();
}

}  // namespace

void Stage::take_keys(Bench& bench) {
    Toolbar::take_keys(bench);
    depths.take_keys(bench);
    // By character, since these keys differ from one keyboard to the next.
    for (const ImWchar c : ImGui::GetIO().InputQueueCharacters)
        if (c == '+' || c == '=' || c == '-') memory.zoom(c == '-' ? 1 / kZoomPerKey : kZoomPerKey);
    if (!pressed(ImGuiKey_F)) return;
    memory.fit();
    threads.fit();
}

void Stage::recolour(const workbook::Viewer& viewer) {
    if (colouring_ && &colouring_->sheet() == viewer.sheet().get() && colouring_->by() == viewer.colour() &&
        &colouring_->theme() == &theme() && keyed_in_ == &spoken())
        return;
    colouring_ = std::make_shared<picture::Colouring>(viewer.sheet(), viewer.colour(), theme());
    memory_key_ = viewer.hidden ? Key{} : colouring_->legend();
    thread_key_ = viewer.hidden ? Key{} : colouring_->thread_legend();
    keyed_in_ = &spoken();
}

void Stage::refresh(const Bench& bench, const ImRect& memory_box, const ImRect& thread_box) {
    const Shown now{colouring_, bench.quiz.target, bench.viewer.flat, Canvas::room_of(memory_box),
                    Canvas::room_of(thread_box)};
    if (std::exchange(shown_, now) == now) return;
    memory.show(picture::memory_scene(colouring_, now.flat, now.memory_room));
    if (!now.target) return threads.show(picture::thread_scene(colouring_, now.thread_room));
    const auto colouring = std::make_shared<picture::Colouring>(
        now.target, needs_gpu(colouring_->by()) ? workbook::ColourBy::Block : colouring_->by(), theme());
    threads.show(picture::memory_scene(colouring, false, now.thread_room));
}

void Stage::listen(Bench& bench, const ImRect& memory_box, const ImRect* thread_box) {
    workbook::Viewer& viewer = bench.viewer;
    Quiz& quiz = bench.quiz;
    viewer.hovered = {};
    const auto listen_to = [&](Canvas& canvas, const char* name, const ImRect& area) {
        const Canvas::Pointing pointing = canvas.listen(name, area);
        if (quiz.target && &canvas == &threads) return;
        if (pointing.hovered) viewer.hovered = pointing.hovered;
        if (pointing.clicked && quiz.picking && pointing.hovered.kind == workbook::Focus::Kind::Cell)
            quiz.pick(pointing.hovered.number, ImGui::GetIO().KeyShift);
        else if (pointing.clicked)
            viewer.pin(pointing.hovered);
    };
    listen_to(memory, "memory", memory_box);
    if (thread_box != nullptr) listen_to(threads, "threads", *thread_box);
    if (bench.byte_to_reveal && viewer.sheet()->memory() == viewer.memory() && !viewer.sheet()->partial()) {
        const int64_t cell = *std::exchange(bench.byte_to_reveal, std::nullopt) >>
                             std::countr_zero(size_of(viewer.sheet()->buffer.spec.type));
        viewer.pinned = {workbook::Focus::Kind::Cell, cell};
        memory.reveal(cell);
    }
    viewer.point();
}

void Stage::draw_grids(Bench& bench, const ImRect& box, bool presenting) {
    const workbook::Viewer& viewer = bench.viewer;
    const Quiz& quiz = bench.quiz;
    const Shape& shape = viewer.sheet()->trace.shape;
    recolour(viewer);
    const Legend memory_key(memory_key_, box.GetWidth() - (presenting ? 0 : 3 * pill_height())),
        thread_key(thread_key_, box.GetWidth());
    const bool key_beneath =
        !quiz.target && kLabel.width(thread_heading(shape)) + em(0.8) + thread_key.width() > box.GetWidth();
    const float key_drop = key_beneath ? kSmall.height() + em(0.25) : 0;
    const bool two_grids = !presenting || quiz.target;
    const float share = quiz.target ? 0.5F : static_cast<float>(thread_share_);
    const float line = std::round(two_grids ? box.Max.y - box.GetHeight() * share : box.Max.y + em(0.5));
    const ImRect memory_box(box.Min, {box.Max.x, line - em(1.9) - memory_key.extra_height()}),
        thread_box({box.Min.x, line + em(1.9) + key_drop + thread_key.extra_height()}, box.Max + ems(0, 0.5));
    refresh(bench, memory_box, thread_box);
    listen(bench, memory_box, two_grids ? &thread_box : nullptr);

    workbook::Highlight highlight =
        viewer.hovered || !bench.step ? viewer.highlight() : of_step(*viewer.sheet(), *bench.step);
    if (!quiz.threads.empty() && highlight.threads.empty()) highlight.threads = quiz.threads;
    memory.draw(highlight);
    draw_picks(memory, quiz);
    const ImVec2 under(box.Min.x, memory_box.Max.y + em(0.45));
    memory_key.draw(under);
    if (!presenting) draw_zoom(memory, {box.Max.x, under.y});
    if (!two_grids) return;
    const ImRect row(box.Min.x, line + em(0.55), box.Max.x, thread_box.Min.y);
    if (quiz.target) {
        draw_target_heading(*quiz.target, row);
        return threads.draw({.cells = highlight.cells});
    }
    draw_thread_heading(shape, row);
    thread_key.draw({key_beneath ? row.Min.x : row.Max.x - thread_key.width(), row.Min.y + key_drop});
    threads.draw(highlight);
    const double moved = divider("thread divider", {box.Min.x, line}, {box.Max.x, line});
    thread_share_ = std::clamp(thread_share_ - moved * em() / box.GetHeight(), 0.15, 0.7);
}

void Stage::draw(Bench& bench, const ImRect& whole, bool presenting) {
    const workbook::Pipeline& results = bench.book.results;
    const Depth depth = results.last_good() ? bench.depth : Depth::None;
    const bool ran = !results.outcome() || results.outcome()->ran() || bench.viewer.hidden;
    const float bottom = whole.Max.y - (depth == Depth::Timeline ? TimelineBar::height() : 0);
    bench.current_line = 0;
    if (depth == Depth::Timeline) depths.timeline.draw(bench, {{whole.Min.x, bottom}, whole.Max});
    const Pane pane("stage", {whole.Min, {whole.Max.x, bottom}}, picture::kClear, Pane::Scroll::No,
                    ems(1.2, presenting ? 0.3 : 0.8));
    bench.viewer.update(bench.book);
    const bool shows_grids = depth == Depth::None || depth == Depth::Timeline;
    if (shows_grids || !ran) draw_sentence(bench, presenting);
    if (shows_grids && bench.viewer.sheet() && !presenting) toolbar_.draw(bench);
    const ImRect box = rest_of_pane();
    bench.viewer.update(bench.book);
    if (!shows_grids)
        depths.draw(bench);
    else if (bench.viewer.sheet() && box.GetHeight() > em(6))
        draw_grids(bench, box, presenting);
    if (!ran && stage_has_messages(bench)) {
        const Pane messages("messages", box, picture::kClear, Pane::Scroll::Yes, {});
        draw_compiler_messages(bench, Wording::Full);
    } else if (!ran) {
        draw_refusal(bench, *results.outcome(), box);
    }
    ImGui::Dummy({});
}

}  // namespace wb::ui
