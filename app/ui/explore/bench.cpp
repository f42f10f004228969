#include "ui/explore/bench.hpp"

#include <algorithm>

#include "platform/system.hpp"
#include "text/text.hpp"
#include "trace/limits.hpp"
#include "workbook/workbook_file.hpp"

namespace wb::ui {

namespace {

workbook::Setup with_own_code(workbook::Setup setup, const std::optional<compile::Source>& own) {
    if (own && own->name == setup.source.name) setup.source = *own;
    return setup;
}

}  // namespace

void Quiz::pick(int64_t cell, bool up_to) {
    constexpr int64_t kLongestRun = 256;
    const int64_t last = std::exchange(last_pick, cell);
    if (up_to && !picks.empty() && std::abs(cell - last) < kLongestRun)
        for (int64_t each = std::min(cell, last); each <= std::max(cell, last); ++each) picks.insert(each);
    else if (picks.erase(cell) == 0)
        picks.insert(cell);
}

workbook::Slide Bench::snapshot() const {
    return {.setup = book.setup(),
            .view = {.colour = viewer.colour(),
                     .memory = viewer.wanted(),
                     .flat = viewer.flat,
                     .depth = depth,
                     .step = depth == Depth::Race ? race : viewer.position.value_or(0),
                     .pinned = viewer.pinned,
                     .hidden = viewer.hidden}};
}

const workbook::Slide* Bench::slide() const {
    return at < list.size() && with_own_code(list[at].setup, own_code) == book.setup() ? &list[at] : book.suggestion();
}

void Bench::look(const workbook::View& view) {
    if (!needs_gpu(viewer.colour())) viewer.colour_by(view.colour);
    viewer.show(view.memory);
    viewer.flat = view.flat;
    viewer.pinned = view.pinned;
    viewer.hidden = view.hidden;
    go_to(view.depth);
    if (view.depth == Depth::Timeline) viewer.position = view.step;
    if (view.depth == Depth::Race) race = view.step;
}

void Bench::follow(const workbook::Example& example, const workbook::Slide& suggestion) {
    book.follow(example, suggestion);
    workbook::View view = suggestion.view;
    view.flat = viewer.flat;
    view.hidden = viewer.hidden;
    look(view);
}

void Bench::follow(const workbook::Slide& slide) {
    book.take(with_own_code(slide.setup, own_code));
    look(slide.view);
}

bool Bench::shows_example() const { return own_code && own_code->name != book.setup().source.name; }

void Bench::go_to_slide(size_t index) { follow(list.at(at = index)); }

void Bench::add_to_list() {
    workbook::Slide added = snapshot();
    added.label = book.title();
    if (const workbook::Slide* suggestion = book.suggestion()) added.point = translated(suggestion->point);
    at = std::min(at + 1, list.size());
    list.insert(list.begin() + static_cast<ptrdiff_t>(at), std::move(added));
}

void Bench::save_workbook(const std::filesystem::path& file) {
    platform::write_text(file, workbook::workbook_text({snapshot(), list}));
    saved_list = list;
    if (book.modified() && book.file().empty()) book.take(workbook::Setup(book.setup()));
}

void Bench::hide(bool wanted) {
    viewer.hidden = wanted;
    if (wanted) go_to(Depth::None);
}

void Bench::open(const std::filesystem::path& file) {
    if (file.extension() != workbook::kWorkbookExtension) {
        book.open(file);
        return start_afresh();
    }
    workbook::WorkbookFile contents = workbook::read_workbook(file);
    list = saved_list = std::move(contents.list);
    const auto same = std::ranges::find(list, contents.open.setup, &workbook::Slide::setup);
    at = same == list.end() ? 0 : static_cast<size_t>(same - list.begin());
    follow(contents.open);
}

void Bench::start_afresh() {
    viewer.pinned = {};
    viewer.show({});
    viewer.hidden = false;
    wide_code = true;
    go_to(Depth::None);
}

void Bench::go_to(Depth wanted) {
    depth = wanted;
    viewer.hidden = viewer.hidden && wanted == Depth::None;
    viewer.position = wanted == Depth::Timeline ? std::optional<size_t>(0) : std::nullopt;
    viewer.hovered = {};
    step.reset();
}

// A cell where the fault has one; otherwise the moment at which the thread runs the line.
void Bench::show(const analysis::Finding& finding) {
    const Fault& fault = finding.fault;
    editor.reveal(finding.line);
    viewer.pinned = {workbook::Focus::Kind::Thread, fault.actor.thread};
    const bool has_grid =
        fault.size != 0 && std::ranges::count(viewer.memories(), fault.subject, &replay::Memory::name) != 0;
    go_to(has_grid ? Depth::None : Depth::Timeline);
    if (!has_grid) {
        step_to_find = fault.actor;
        return;
    }
    viewer.show({fault.subject, book.results.last_good()->launch.shape.block_of(fault.actor.thread),
                 fault.actor.access == Access::Read});
    byte_to_reveal = fault.offset;
}

void Bench::ask_to_open(const std::filesystem::path& folder) {
    files.ask({tr("Open a kernel or a workbook"),
               {".cu", ".cuh", ".cl", std::string(workbook::kWorkbookExtension)},
               {},
               [this](const std::filesystem::path& file) { open(file); },
               folder});
}

void Bench::save(bool under_new_name, const std::function<void()>& then) {
    const auto write = [this, then](const std::filesystem::path& file) {
        book.save_as(file);
        then();
    };
    if (under_new_name || book.file().empty())
        return files.ask({tr("Save the code"),
                          book.setup().source.is_opencl() ? std::vector<std::string>{".cl"}
                                                          : std::vector<std::string>{".cu", ".cuh"},
                          book.file().empty() ? book.setup().source.name : book.file().string(), write});
    try {
        write(book.file());
    } catch (const InputError& error) {
        complaint = error.what();
    }
}

}  // namespace wb::ui
