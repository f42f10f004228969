#include "course/question.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "analysis/naming.hpp"

namespace wb::course {
namespace {

using workbook::Sheet;

constexpr size_t kMostClicks = 64;

analysis::ThreadRange threads_asked(const Shape& shape, Ask ask, uint32_t subject) {
    if (ask == Ask::CellsOfThread) return {subject, 1};
    if (ask == Ask::CellsOfBlock) return {subject * shape.block_threads(), shape.block_threads()};
    const uint32_t within = subject % shape.block_warps() * kWarpSize;
    return {subject / shape.block_warps() * shape.block_threads() + within,
            std::min(kWarpSize, shape.block_threads() - within)};
}

uint64_t subjects(const Sheet& sheet, Ask ask) {
    const Shape& shape = sheet.trace.shape;
    return ask == Ask::CellsOfThread  ? shape.threads()
           : ask == Ask::CellsOfWarp  ? sheet.trace.warps.size()
           : ask == Ask::CellsOfBlock ? shape.blocks()
           : ask == Ask::Value        ? sheet.coverage.cells
                                      : 1;
}

// False if the answer cannot be clicked.
bool find_cells(Question& question, const Sheet& sheet) {
    if (question.ask <= Ask::CellsOfBlock) {
        const analysis::ThreadRange range =
            threads_asked(sheet.trace.shape, question.ask, static_cast<uint32_t>(question.subject));
        question.cells = sheet.links.cells_of(range, kMostClicks + 1);
        for (uint32_t i = 0; i < range.count; ++i) question.threads.push_back(range.first + i);
    } else {
        for (size_t cell = 0; cell < sheet.coverage.cells; ++cell)
            if (question.ask == Ask::CellsContested ? sheet.buffer.contested[cell] != 0
                                                    : sheet.buffer.writes[cell] == 0)
                question.cells.push_back(static_cast<int64_t>(cell));
    }
    return !question.cells.empty() && question.cells.size() <= kMostClicks && sheet.holds(question.cells.front()) &&
           sheet.holds(question.cells.back());
}

// False if the value is missing, not whole, or depends on a race.
bool find_value(Question& question, const Sheet& sheet, const workbook::Review& review) {
    const auto cell = static_cast<size_t>(question.subject);
    const double value = sheet.buffer.visit_value(cell, [](auto held) { return static_cast<double>(held); });
    if (!sheet.has_value(cell) || value != std::floor(value) || value < 0 || value > INT32_MAX ||
        !review.findings.empty())
        return false;
    question.count = static_cast<int64_t>(value);
    return true;
}

uint64_t count_for(Ask ask, const workbook::Outcome& outcome, const Sheet& sheet) {
    const analysis::MemoryCounters counters = analysis::total_counters(outcome.traced.trace);
    switch (ask) {
        case Ask::Threads:
            return outcome.launch.shape.threads();
        case Ask::Warps:
            return outcome.traced.trace.warps.size();
        case Ask::Idle:
            return outcome.traced.idle_threads;
        case Ask::Written:
            return sheet.coverage.written;
        case Ask::NeverWritten:
            return sheet.coverage.never();
        case Ask::Contested:
            return sheet.coverage.contested;
        case Ask::OutOfBounds:
            return sheet.coverage.before + sheet.coverage.after;
        case Ask::Sectors:
            return sheet.reads() ? counters.global_load_sectors : counters.global_store_sectors;
        default:
            return counters.shared_load_conflicts + counters.shared_store_conflicts;
    }
}

workbook::Slide varied(const Lesson& lesson, std::mt19937& random) {
    workbook::Slide slide = lesson.task;
    workbook::Setup& setup = slide.setup;
    for (const Variation& variation : lesson.prediction.variations) {
        const auto choices = static_cast<uint64_t>((variation.most - variation.least) / variation.step + 1);
        const auto value =
            static_cast<uint32_t>(variation.least + variation.step * static_cast<int64_t>(random() % choices));
        if (std::string row, axis; RE2::FullMatch(variation.name, "(grid|block|buffer)_([xyz])", &row, &axis))
            (row == "grid"    ? setup.shape.grid
             : row == "block" ? setup.shape.block
                              : setup.extent)[axis[0] - 'x'] = value;
        else
            setup.arguments[variation.name] = std::to_string(value);
    }
    if (lesson.prediction.fit)
        for (int axis = 0; axis < 3; ++axis) setup.extent[axis] = setup.shape.grid[axis] * setup.shape.block[axis];
    return slide;
}

}  // namespace

Question pose(workbook::Runner& runner, const Lesson& lesson, uint32_t draw, const std::stop_token& cancel) {
    constexpr int kMostTries = 200;
    std::mt19937 random(draw);
    for (int tries = 0; tries < (draw == 0 ? 1 : kMostTries) && !cancel.stop_requested(); ++tries) {
        Question question{draw == 0 ? lesson.task : varied(lesson, random), lesson.prediction.ask,
                          lesson.prediction.subject};
        const workbook::OutcomePointer outcome = runner.launch(question.slide.setup, cancel);
        if (!outcome->ran() || cancel.stop_requested()) continue;
        const workbook::SheetPointer sheet = runner.sheet(outcome, {.memory = question.slide.view.memory}, cancel);
        if (!sheet || cancel.stop_requested()) continue;
        question.memory = sheet->buffer.spec.name;
        if (draw != 0) question.subject = static_cast<int64_t>(random() % subjects(*sheet, question.ask));
        if (static_cast<uint64_t>(question.subject) >= subjects(*sheet, question.ask)) continue;
        if (question.takes_cells()) {
            if (!find_cells(question, *sheet)) continue;
        } else if (question.ask == Ask::Value) {
            if (!find_value(question, *sheet, *runner.review(outcome, cancel))) continue;
        } else {
            question.count = static_cast<int64_t>(question.ask == Ask::DivergentWarps
                                                      ? cost_of(Cost::DivergentWarps, runner, outcome, cancel)
                                                      : count_for(question.ask, *outcome, *sheet));
        }
        return question;
    }
    throw InputError(
        tr("The question has no answer. Its launch must run, and cells to click must number 1 to {} and lie inside the "
           "buffer.",
           kMostClicks));
}

std::string Question::text() const {
    const Shape& shape = slide.setup.shape;
    const bool reads = slide.view.memory.reads;
    const ThreadPlace place = shape.place(threads.empty() ? 0 : static_cast<ThreadNumber>(threads.front()));
    const std::string block = analysis::spell(place.block, shape.grid),
                      thread = analysis::spell(place.thread, shape.block);
    switch (ask) {
        case Ask::CellsOfThread:
            return reads ? tr("Which cells will thread {} of block {} read?", thread, block)
                         : tr("Which cells will thread {} of block {} write?", thread, block);
        case Ask::CellsOfWarp:
            return reads ? tr("Which cells will warp {} of block {} read?", place.warp, block)
                         : tr("Which cells will warp {} of block {} write?", place.warp, block);
        case Ask::CellsOfBlock:
            return reads ? tr("Which cells will block {} read?", block) : tr("Which cells will block {} write?", block);
        case Ask::CellsNeverWritten:
            return reads ? tr("Which cells will no thread read?") : tr("Which cells will no thread write?");
        case Ask::CellsContested:
            return reads ? tr("Which cells will several threads read?") : tr("Which cells will several threads write?");
        case Ask::Threads:
            return tr("How many threads will run?");
        case Ask::Warps:
            return tr("How many warps will run, in all blocks together?");
        case Ask::Idle:
            return tr("How many threads will write nothing?");
        case Ask::Written:
            return reads ? tr("How many cells will be read?") : tr("How many cells will be written?");
        case Ask::NeverWritten:
            return reads ? tr("How many cells will never be read?") : tr("How many cells will never be written?");
        case Ask::Contested:
            return reads ? tr("How many cells will several threads read?")
                         : tr("How many cells will several threads write?");
        case Ask::OutOfBounds:
            return reads ? tr("How many reads will fall outside the buffer?")
                         : tr("How many writes will land outside the buffer?");
        case Ask::DivergentWarps:
            return tr("How many warps will diverge?");
        case Ask::Sectors:
            return reads ? tr("How many 32-byte sectors will the loads ask for, in all?")
                         : tr("How many 32-byte sectors will the stores ask for, in all?");
        case Ask::Conflicts:
            return tr("How many bank conflicts will there be, in all?");
        case Ask::Value:
            break;
    }
    return tr("What will `{}[{}]` hold afterwards?", memory, subject);
}

bool same_picture(const Sheet& one, const Sheet& other, workbook::ColourBy colour) {
    using workbook::ColourBy;
    if (one.buffer.spec.extent != other.buffer.spec.extent || one.buffer.writes != other.buffer.writes ||
        one.links.before != other.links.before || one.links.after != other.links.after ||
        analysis::count_idle(one.trace) != analysis::count_idle(other.trace))
        return false;
    if (colour == ColourBy::Value) return one.buffer.bytes == other.buffer.bytes;
    for (size_t cell = 0; cell < one.coverage.cells && colour != ColourBy::Writes; ++cell) {
        if (one.buffer.writes[cell] == 0) continue;
        const ThreadNumber first = one.buffer.writer[cell], second = other.buffer.writer[cell];
        const ThreadPlace a = one.trace.shape.place(first), b = other.trace.shape.place(second);
        if (colour == ColourBy::Thread ? a.thread != b.thread
            : colour == ColourBy::Warp
                ? one.trace.shape.warp_of(first) != other.trace.shape.warp_of(second) || a.warp != b.warp
                : a.block != b.block)
            return false;
    }
    return true;
}

}  // namespace wb::course
