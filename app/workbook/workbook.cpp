#include "workbook/workbook.hpp"

#include <re2/re2.h>

#include "platform/system.hpp"
#include "text/source.hpp"
#include "text/text.hpp"

namespace wb::workbook {
namespace {

auto& extent_of(auto& setup, Row row) {
    return row == Row::Grid ? setup.shape.grid : row == Row::Block ? setup.shape.block : setup.extent;
}

// A launch with as many dimensions as the code speaks of, and a cell for each thread.
Setup first_setup(const compile::Source& source) {
    const std::string code = without_comments(source.text);
    const auto uses = [&](char axis) {
        return RE2::PartialMatch(
            code, RE2(fmt::format(R"(Idx\.{}|\bget_\w+_id\s*\(\s*{}\s*\))", axis, axis - 'x'), RE2::Latin1));
    };
    const Shape shape = uses('z') ? Shape{{2, 2, 2}, {4, 4, 2}} : uses('y') ? Shape{{2, 2}, {8, 8}} : Shape{{4}, {32}};
    Setup setup{.source = source, .shape = shape};
    for (int axis = 0; axis < 3; ++axis) setup.extent[axis] = shape.grid[axis] * shape.block[axis];
    return setup;
}

}  // namespace

Workbook::Workbook(const std::function<void()>& wake)
    : results(wake),
      study(results, wake),
      history_({&examples().front(), examples().front().start.setup}),
      wake_(wake) {
    results.request(setup());
}

const Slide* Workbook::suggestion() const {
    if (example() == nullptr) return nullptr;
    if (const Slide* followed = history_.now().followed; followed != nullptr && followed->setup == setup())
        return followed;
    if (example()->start.setup == setup()) return &example()->start;
    const auto found = std::ranges::find(example()->next, setup(), &Slide::setup);
    return found == example()->next.end() ? nullptr : &*found;
}

std::string Workbook::title() const {
    for (const Example& each : examples())
        if (each.start.setup.source == setup().source) return std::string(translated(each.start.label));
    return example() != nullptr ? std::string(translated(example()->start.label)) : setup().source.name;
}

uint32_t Workbook::size(Field field) const { return extent_of(setup(), field.row)[field.axis]; }

bool Workbook::modified() const {
    return file().empty() ? example() == nullptr && !taken_.contains(setup().source.text)
                          : on_disk_.at(file()) != setup().source.text;
}

void Workbook::set(State state, Gesture gesture) {
    history_.set(std::move(state), gesture);
    follow_history();
}

void Workbook::follow_history() {
    results.request(setup());
    if (file().empty())
        watch_.reset();
    else if (!watch_ || watch_->file != file())
        watch_.emplace(file(), wake_);
}

void Workbook::follow(const Example& example, const Slide& suggestion) {
    set({&example, suggestion.setup, {}, &suggestion});
}

void Workbook::open(const std::filesystem::path& from) {
    const compile::Source source = read_source(from);
    const std::filesystem::path whole = std::filesystem::absolute(from);
    on_disk_[whole] = source.text;
    set({nullptr, first_setup(source), whole});
}

void Workbook::open(const compile::Source& source) { set({nullptr, first_setup(source)}); }

void Workbook::take(const Setup& setup) {
    taken_.insert(setup.source.text);
    set({nullptr, setup});
}

void Workbook::start_over(const Setup& setup) {
    taken_ = {setup.source.text};
    history_ = History<State>({nullptr, setup});
    results.clear();
    follow_history();
}

void Workbook::save_as(const std::filesystem::path& to) {
    const std::filesystem::path whole = std::filesystem::absolute(to);
    platform::write_text(whole, setup().source.text);
    State next{nullptr, setup(), whole};
    next.setup.source = source_at(whole, setup().source.text);
    on_disk_[whole] = setup().source.text;
    set(std::move(next));
}

void Workbook::edit(const std::string& code, Gesture gesture) {
    if (code == setup().source.text || setup().captured) return;
    State next{nullptr, setup(), file()};
    next.setup.source.text = code;
    set(std::move(next), gesture);
}

void Workbook::update(std::chrono::milliseconds patience) {
    if (const auto text = watch_ ? watch_->take_change(on_disk_[file()]) : std::nullopt) edit(*text);
    results.update(patience);
    study.update();
}

void Workbook::resize(Field field, int64_t size, Gesture gesture) {
    if (field.row == Row::Buffer && setup().captured) return;  // a program has allocated it
    const auto clamped = static_cast<uint32_t>(std::clamp<int64_t>(size, field.row == Row::Buffer ? 1 : 0, UINT32_MAX));
    change([&](Setup& next) { extent_of(next, field.row)[field.axis] = clamped; }, gesture);
}

void Workbook::change(const std::function<void(Setup&)>& edit, Gesture gesture) {
    State next = history_.now();
    edit(next.setup);
    set(std::move(next), gesture);
}

void Workbook::undo() {
    history_.undo();
    follow_history();
}

void Workbook::redo() {
    history_.redo();
    follow_history();
}

}  // namespace wb::workbook
