#include "workbook/breakpoints.hpp"

#include <algorithm>
#include <span>

#include "text/text.hpp"

namespace wb::workbook {
namespace {

using LineSpan = std::span<const std::string_view>;

// Where line `index` of `before` is in `after`. These are the stretch that an edit has changed.
std::optional<size_t> place_in_change(LineSpan before, LineSpan after, size_t index) {
    const auto is_same = [&](std::string_view line) { return trimmed(line) == trimmed(before[index]); };
    // Lines that were moved or indented keep their text, and of several alike their order.
    auto earlier_alike = std::ranges::count_if(before.first(index), is_same);
    for (size_t i = 0; i < after.size(); ++i)
        if (is_same(after[i]) && earlier_alike-- == 0) return i;
    if (before.size() == after.size()) return index;
    const bool split_or_joined = !after.empty() && (before.size() == 1 || before.size() + after.size() == 3);
    return split_or_joined ? std::optional<size_t>(0) : std::nullopt;
}

}  // namespace

void Breakpoints::set(std::set<uint32_t> lines, const compile::Source& source) {
    lines_ = std::move(lines);
    lines_.erase(lines_.upper_bound(static_cast<uint32_t>(split(source.text, '\n').size())), lines_.end());
    name_ = source.name;
    text_ = source.text;
}

bool Breakpoints::toggle(uint32_t line) { return lines_.erase(line) == 0 && lines_.insert(line).second; }

void Breakpoints::follow(const compile::Source& source) {
    if (source.text == text_) {
        name_ = source.name;
        return;
    }
    if (source.name != name_ || lines_.empty()) return set({}, source);
    const std::vector<std::string_view> before = split(text_, '\n'), after = split(source.text, '\n');
    const size_t shorter = std::min(before.size(), after.size());
    size_t head = 0, tail = 0;
    while (head < shorter && before[head] == after[head]) ++head;
    while (head + tail < shorter && before[before.size() - 1 - tail] == after[after.size() - 1 - tail]) ++tail;
    const auto changed = [&](LineSpan all) { return all.subspan(head, all.size() - head - tail); };
    std::set<uint32_t> moved;
    for (const uint32_t line : lines_) {
        if (line <= head)
            moved.insert(line);
        else if (line > before.size() - tail)
            moved.insert(static_cast<uint32_t>(line + after.size() - before.size()));
        else if (const auto place = place_in_change(changed(before), changed(after), line - 1 - head))
            moved.insert(static_cast<uint32_t>(head + *place + 1));
    }
    set(std::move(moved), source);
}

}  // namespace wb::workbook
