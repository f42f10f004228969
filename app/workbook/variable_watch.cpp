#include "workbook/variable_watch.hpp"

#include <re2/re2.h>

#include "analysis/formatting.hpp"
#include "text/source.hpp"

namespace wb::workbook {
namespace {

using replay::ThreadVariables;
using replay::Variable;

// Each thread that is watched slows the replay, so a loop of a million turns is watched in few.
analysis::ThreadRange neighbours_of(const launch::DebugRun& run, ThreadNumber thread) {
    constexpr uint64_t kLongRun = 50'000;
    const Shape& shape = run.input.launch.shape;
    const uint64_t work = run.of->traced.trace.steps / (uint64_t{shape.blocks()} * shape.block_warps());
    const uint32_t count = work > 10 * kLongRun ? 2 : work > kLongRun ? 4 : kWarpSize;
    const uint32_t own = thread % shape.block_threads(), first = own / count * count;
    return {thread - (own - first), std::min(count, shape.block_threads() - first)};
}

// As in `int tx = threadIdx.x;`, whose row would repeat a part of the table's heading.
bool is_thread_index(const Variable& variable, const std::vector<const Variable*>& all,
                     const std::vector<ThreadVariables>& threads, const Shape& shape, std::string_view source) {
    const std::vector<std::string_view> lines = lines_of(source);
    char axis = 0;
    if (variable.declared_line - 1 >= lines.size() ||
        !RE2::PartialMatch(
            lines[variable.declared_line - 1],
            RE2(R"(\b)" + RE2::QuoteMeta(variable.name) + R"(\s*=\s*threadIdx\.([xyz])\s*[,;])", RE2::Latin1), &axis))
        return false;
    for (size_t i = 0; i < all.size(); ++i) {
        const ThreadIndex index = shape.place(threads[i].thread).thread;
        if (all[i] != nullptr && all[i]->bits != (axis == 'x' ? index.x : axis == 'y' ? index.y : index.z))
            return false;
    }
    return true;
}

std::string element_name(const std::string& whole, const Variable& element) {
    return whole + (element.name.starts_with('[') ? "" : ".") + element.name;
}

std::vector<const Variable*> same_in_each(const std::vector<ThreadVariables>& warp, const Variable& wanted) {
    std::vector<const Variable*> found;
    for (const ThreadVariables& thread : warp) {
        const auto same = std::ranges::find_if(thread.variables, [&](const Variable& variable) {
            return variable.declared_line == wanted.declared_line && variable.name == wanted.name;
        });
        found.push_back(same == thread.variables.end() ? nullptr : &*same);
    }
    return found;
}

std::vector<const Variable*> element_of_each(std::vector<const Variable*> all, size_t index) {
    for (const Variable*& variable : all)
        variable = variable != nullptr && index < variable->elements.size() ? &variable->elements[index] : nullptr;
    return all;
}

// By the braces between the two lines, so that a name in another function is not taken for this variable.
bool reaches_line(std::string_view source, const Variable& variable, uint32_t line) {
    const std::string code = without_comments(source);
    const std::vector<std::string_view> lines = lines_of(code);
    if (line < variable.declared_line || line > lines.size()) return false;
    int depth = 0;
    for (uint32_t at = std::max(variable.declared_line, 1U); at < line; ++at)
        for (const char c : lines[at - 1]) {
            if (c == '{') ++depth;
            if (c != '}' || (at == variable.declared_line && depth == 0)) continue;
            if (--depth < (variable.is_parameter ? 1 : 0)) return false;
        }
    return true;
}

std::optional<std::string> built_in(std::string_view name, const Shape& shape, ThreadNumber thread) {
    const ThreadPlace place = shape.place(thread);
    const auto sizes = [](const auto& value) { return std::array{value.x, value.y, value.z}; };
    for (const auto& [known, value] :
         {std::pair<std::string, std::array<uint32_t, 3>>("threadIdx", sizes(place.thread)),
          {"blockIdx", sizes(place.block)},
          {"blockDim", sizes(shape.block)},
          {"gridDim", sizes(shape.grid)}}) {
        if (name == known) return fmt::format("{} = ({},{},{})", name, value[0], value[1], value[2]);
        for (size_t axis = 0; axis < 3; ++axis)
            if (name == known + "." + "xyz"[axis]) return fmt::format("{} = {}", name, value[axis]);
    }
    return std::nullopt;
}

}  // namespace

bool is_worth_showing(const Variable& variable) {
    return variable.has_value && !(variable.is_parameter && variable.kind == Variable::Kind::Pointer &&
                                   variable.text == "&" + variable.name + "[0]");
}

std::map<uint32_t, std::string> remarks_of(const ThreadVariables& own, bool with_calculation) {
    std::map<uint32_t, std::string> by_line;
    const auto add = [&](uint32_t line, const std::string& text) {
        std::string& remark = by_line[line];
        remark += (remark.empty() ? "" : "   ") + text;
    };
    for (const Variable& variable : own.variables)
        if (is_worth_showing(variable)) add(variable.declared_line, variable.name + " " + variable.text);
    if (with_calculation && own.stopped && !own.calculation.empty()) add(own.line, own.calculation);
    return by_line;
}

void VariableWatch::clear() {
    run_.reset();
    warp_.reset();
    error_.clear();
    is_optimised_ = false;
}

void VariableWatch::watch(ReplayCache& replays, const launch::DebugRunPointer& run, ThreadNumber thread,
                          size_t position, bool marks_changes) {
    if (!has_variables(run->input)) {
        clear();
        is_optimised_ = true;
        return;
    }
    const analysis::ThreadRange neighbours = neighbours_of(*run, thread);
    const size_t lane = thread - neighbours.first;
    const auto [warp, error] = replays.variables(neighbours, position);
    if (!error.empty()) clear();
    error_ = error;
    is_optimised_ = false;
    if (!marks_changes && before_) {
        before_.reset();
        if (warp_) arrange();
    }
    if (!warp || (warp == warp_ && lane == lane_)) return;
    if (run != run_) have_differed_.clear();
    const bool same_warp = run == run_ && warp_ && warp_->front().thread == warp->front().thread;
    if (warp != warp_) before_ = marks_changes && same_warp ? warp_ : nullptr;
    run_ = run;
    warp_ = warp;
    lane_ = lane;
    arrange();
}

bool VariableWatch::is_whole_warp() const {
    const ThreadNumber end = warp_->back().thread + 1;
    return shape().place(warp_->front().thread).lane == 0 && end % shape().block_threads() % kWarpSize == 0;
}

void VariableWatch::toggle_unfolded(const std::string& name) {
    if (unfolded_.erase(name) == 0) unfolded_.insert(name);
    arrange();
}

VariableWatch::Row VariableWatch::row_of(const std::string& name, const Variables& now, const Variables& before) const {
    Row row{name, now[lane_]->type, !now[lane_]->elements.empty()};
    for (size_t lane = 0; lane < now.size(); ++lane) {
        const Variable* variable = now[lane];
        const bool changed = !before.empty() && variable != nullptr && variable->has_value &&
                             (before[lane] == nullptr || *before[lane] != *variable);
        row.values.push_back({variable != nullptr ? variable->text : "", changed});
    }
    return row;
}

void VariableWatch::add_rows(const std::string& name, const Variables& now, const Variables& before) {
    rows_.push_back(row_of(name, now, before));
    if (!unfolded_.contains(name)) return;
    for (size_t i = 0; i < now[lane_]->elements.size(); ++i)
        add_rows(element_name(name, now[lane_]->elements[i]), element_of_each(now, i), element_of_each(before, i));
}

void VariableWatch::arrange() {
    rows_.clear();
    common_.clear();
    for (const Variable& variable : own()->variables) {
        const Variables now = same_in_each(*warp_, variable);
        if (shape().block.rank() > 1 && is_thread_index(variable, now, *warp_, shape(), source())) continue;
        const Variables before = before_ ? same_in_each(*before_, variable) : Variables{};
        const std::string key = fmt::format("{}:{}", variable.name, variable.declared_line);
        const auto differs = [&](const Variable* other) {
            return other != nullptr ? *other != variable : !variable.is_parameter;
        };
        if (std::ranges::any_of(now, differs)) have_differed_.insert(key);
        if (have_differed_.contains(key) || (warp_->size() == 1 && !variable.is_parameter))
            add_rows(variable.name, now, before);
        else if (is_worth_showing(variable))
            common_.push_back(row_of(variable.name, now, before));
    }
}

std::string VariableWatch::describe(std::string_view name, uint32_t line) const {
    const std::string who = analysis::format_thread(shape(), own()->thread, true);
    if (const auto text = built_in(name, shape(), own()->thread)) return fmt::format("`{}`\n{}", *text, who);
    const std::vector<std::string_view> path = split(name, '.');
    const Variable* found = nullptr;
    for (const Variable& variable : own()->variables)
        if (variable.name == path.front() && reaches_line(source(), variable, line)) found = &variable;
    for (size_t i = 1; i < path.size() && found != nullptr; ++i) {
        const auto member = std::ranges::find(found->elements, path[i], &Variable::name);
        found = member == found->elements.end() ? nullptr : &*member;
    }
    if (found == nullptr) return {};
    const std::string value = found->has_value ? fmt::format("`{} {} = {}`", found->type, name, found->text)
                                               : tr("`{} {}` has no value yet.", found->type, name);
    return value + "\n" + (own()->stopped ? tr("{}, before line {}", who, own()->line) : tr("{}, at its end", who));
}

}  // namespace wb::workbook
