#include "compile/translate/code.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>
#include <unordered_map>

namespace wb::compile::backend {
namespace {

// As nvcc names them, which the replays rely on.
std::string_view register_prefix(const std::string& type) {
    static const std::map<std::string_view, std::string_view> prefixes = {
        {"pred", "%p"}, {"b16", "%rs"}, {"b32", "%r"}, {"b64", "%rd"}, {"f32", "%f"}, {"f64", "%fd"}};
    return prefixes.at(type);
}

void for_registers(std::string_view text, auto visit) {
    for (size_t at = 0; (at = text.find('%', at)) != std::string_view::npos;) {
        const size_t start = at++;
        while (at < text.size() && std::isalnum(static_cast<unsigned char>(text[at])) != 0) ++at;
        visit(text.substr(start, at - start));
    }
}

}  // namespace

std::string braced(const Parts& parts) {
    return parts.size() == 1 ? parts[0].text : fmt::format("{{{}}}", fmt::join(parts, ", "));
}

void Code::write_to(size_t section) {
    section_ = section;
    if (sections_.size() <= section) sections_.resize(section + 1);
}

void Code::label(const std::string& name) { sections_[section_].push_back({name + ":"}); }

Operand Code::fresh(Scalar type) {
    const std::string name = type.name();
    return {type, fmt::format("{}{}", register_prefix(name), ++counts_[name])};
}

Operand Code::make(Scalar type, const std::string& opcode, const Parts& sources) {
    Operand result = fresh(type);
    compute({result}, fmt::format("{} {}, {};", opcode, result, fmt::join(sources, ", ")));
    return result;
}

void Code::compute(const Parts& results, std::string text) {
    Line& line = sections_[section_].emplace_back(Line{std::move(text.insert(0, "\t")), place_});
    for (const Operand& result : results) line.results.push_back(result.text);
}

std::string Code::registers() const {
    std::string text;
    for (const auto& [type, count] : counts_)
        text += fmt::format("\t.reg .{} {}<{}>;\n", type, register_prefix(type), count + 1);
    return text;
}

// Such a result is assigned only once, so it is unread if it is mentioned only once.
void Code::drop_unread() {
    std::unordered_map<std::string, int> mentions;
    for (const std::vector<Line>& section : sections_)
        for (const Line& line : section)
            for_registers(line.text, [&](std::string_view name) { ++mentions[std::string(name)]; });
    const auto is_read = [&](const std::string& name) { return mentions[name] > 1; };
    for (bool dropped = true; std::exchange(dropped, false);)
        for (std::vector<Line>& section : std::views::reverse(sections_))
            for (Line& line : std::views::reverse(section)) {
                if (line.results.empty() || std::ranges::any_of(line.results, is_read)) continue;
                for_registers(line.text, [&](std::string_view name) { --mentions[std::string(name)]; });
                line = {};
                dropped = true;
            }
}

std::string Code::instructions(const std::string& place_before) {
    drop_unread();
    std::string text;
    const std::string* place = &place_before;
    for (const std::vector<Line>& section : sections_)
        for (const Line& line : section) {
            if (line.place != nullptr && *place != *line.place) text += *(place = line.place);
            if (!line.text.empty()) text += line.text + "\n";
        }
    return text;
}

}  // namespace wb::compile::backend
