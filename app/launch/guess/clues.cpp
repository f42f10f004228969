#include "launch/guess/clues.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "text/source.hpp"

namespace wb::launch::guess {
namespace {

// From the PTX, since it is the same for OpenCL and for cooperative groups.
void find_axes(const ptx::Module& module, const ptx::Function& kernel, Clues& clues) {
    std::vector<const ptx::Function*> reached{&kernel};
    for (size_t next = 0; next < reached.size(); ++next)
        for (const ptx::Instruction& instruction : reached[next]->body)
            for (const ptx::Operand& operand : instruction.operands) {
                const std::string& name = operand.name;
                if (name.starts_with("%tid.")) clues.uses_thread.at(static_cast<size_t>(name.back() - 'x')) = true;
                if (name.starts_with("%ctaid.")) clues.uses_block.at(static_cast<size_t>(name.back() - 'x')) = true;
                if (name == "%laneid") clues.uses_thread[0] = true;
                const ptx::Function* called = instruction.opcode == "call" ? module.find(name) : nullptr;
                if (called != nullptr && std::ranges::count(reached, called) == 0) reached.push_back(called);
            }
    for (size_t axis = 0; axis < 3; ++axis)
        if (clues.uses_thread[axis] || clues.uses_block[axis]) clues.rank = static_cast<int>(axis) + 1;
}

std::optional<int64_t> small_number_for(std::string_view name) {
    if (is_named_like(name, "r|.*(radius|halo)")) return 1;
    if (is_named_like(name,
                      "(mask|filter|kernel|window|stencil|k|f)_?(w|h|width|height|size|len|length|dim)|.*channels"))
        return 3;
    if (is_named_like(name, ".*(bins|buckets|classes|bin_?count)")) return 16;
    return std::nullopt;
}

std::optional<Size::Hint> hint_for(std::string_view name) {
    if (is_named_like(name, ".*(block|tile|thread|warp|grid|iter|step|thresh|value|key|target|seed|offset).*"))
        return std::nullopt;
    if (is_named_like(name, "w|[nd]_?x|(dim|size)_?x|x_?(dim|size)|.*(width|cols|columns).*")) return Size::Hint::X;
    if (is_named_like(name, "h|m|[nd]_?y|(dim|size)_?y|y_?(dim|size)|.*(height|rows).*")) return Size::Hint::Y;
    if (is_named_like(name, "[nd]_?z|(dim|size)_?z|z_?(dim|size)|.*depth")) return Size::Hint::Z;
    if (is_named_like(name, ".*(count|total|elements|elems|cells|pixels)")) return Size::Hint::Count;
    if (is_named_like(name, R"([nk]\d?|dim|n_.*|num.*|.*(size|len|length))")) return Size::Hint::None;
    return std::nullopt;
}

// Whether an index is compared with `name`. A loop that counts from a fixed number counts only with `in_any_loop`.
bool is_bound(Tokens tokens, std::string_view name, bool in_any_loop) {
    for (size_t at = 0; at < tokens.size(); ++at) {
        if (!in_any_loop && tokens[at] == "for") {
            const Tokens head = inside(tokens, at + 1);
            const size_t start = find_outside_groups(head, 0, "=") + 1;
            if (is_number(token_at(head, start)) && token_at(head, start + 1) == ";")
                at = after_group(tokens, at + 1) - 1;
        }
        if (token_at(tokens, at) != name) continue;
        size_t before = at - 1;
        while (token_at(tokens, before) == "(") --before;
        if (token_at(tokens, before) == "*") before -= 2;
        if (is_among(token_at(tokens, before), {"<", "<=", ">", ">="}) ||
            is_among(token_at(tokens, at + 1), {">", "<="}))
            return true;
    }
    return false;
}

// As in `int col = blockIdx.x * ...; if (col < width)`.
void find_checked_axes(Clues& clues) {
    const Tokens tokens = clues.tokens;
    std::map<Token, int> axes;
    for (size_t at = 1; at + 1 < tokens.size(); ++at) {
        if (tokens[at] == "=") {
            const Tokens rest = tokens.subspan(at + 1, std::min<size_t>(tokens.size() - at - 1, 24));
            const Tokens value =
                rest.first(std::min(find_outside_groups(rest, 0, ";"), find_outside_groups(rest, 0, ",")));
            for (size_t i = 0; i + 2 < value.size(); ++i)
                if (is_among(value[i], {"blockIdx", "get_global_id"}) &&
                    is_among(value[i + 2], {"x", "y", "z", "0", "1", "2"}))
                    axes.emplace(tokens[at - 1], value[i + 2][0] - (value[i] == "blockIdx" ? 'x' : '0'));
        }
        if (!is_among(tokens[at], {"<", "<=", ">", ">="}) || !axes.contains(tokens[at - 1]) ||
            token_at(tokens, at + 2) == "*")
            continue;
        for (Size& size : clues.sizes)
            if (size.name == tokens[at + 1] && size.checked_along < 0) size.checked_along = axes.at(tokens[at - 1]);
    }
}

void find_sizes(const signature::Kernel& kernel, const std::map<Token, int64_t>& constants, Clues& clues) {
    for (const signature::Parameter& parameter : kernel.parameters) {
        if (!is_integer(parameter)) continue;
        const std::string& name = parameter.name;
        if (const std::optional<int64_t> small = small_number_for(name))
            clues.small_numbers[name] = *small;
        else if (is_named_like(name, "ld[a-z]?|.*pitch.*") || (clues.rank > 1 && is_named_like(name, ".*stride.*")))
            clues.row_lengths.push_back(name);
        else if (const std::optional<Size::Hint> hint = hint_for(name))
            clues.sizes.push_back({name, *hint});
        else if (is_bound(clues.tokens, name, true) &&
                 !is_named_like(name,
                                ".*(iter|step|thresh|value|key|target|round|times|rep|per|factor|stride|shift|offset|"
                                "min|max|limit|lo|hi).*"))
            clues.sizes.push_back({name});
    }
    if (!clues.sizes.empty()) return;
    for (const auto& [name, value] : constants)
        if (const std::optional<Size::Hint> hint = hint_for(name); hint && value > 1 && !small_number_for(name))
            clues.sizes.push_back({std::string(name), *hint, false, value});
}

// A template's numbers are constants too.
void set_template_numbers(const SourceCode& code, std::string_view source, const signature::Kernel& kernel,
                          HostReader& reader) {
    const size_t angle = kernel.name.find('<');
    std::string list;
    if (angle == std::string::npos || code.functions.empty() ||
        !RE2::PartialMatch(without_comments(source),
                           RE2(R"(template\s*<([^;{}]*?)>[^;{}<>]*\b)" +
                                   RE2::QuoteMeta(signature::bare_name(kernel.name)) + R"(\s*\()",
                               RE2::Latin1),
                           &list))
        return;
    const std::vector<std::string> names = items_of(list), values = items_of(kernel.name.substr(angle + 1));
    for (size_t i = 0; i < std::min(names.size(), values.size()); ++i) {
        std::string name;
        int64_t value = 0;
        if (RE2::PartialMatch(names[i], R"((\w+)\s*(?:=.*)?$)", &name) &&
            RE2::PartialMatch(values[i], R"(^(?:\([\w ]+\))?(\d{1,9}))", &value))
            reader.set(name, static_cast<double>(value));
    }
}

}  // namespace

bool is_named_like(std::string_view name, const char* pattern) {
    return RE2::FullMatch(name, RE2(std::string("(?i)") + pattern, RE2::Latin1));
}

bool is_integer(const signature::Parameter& parameter) {
    return parameter.form == signature::Parameter::Form::Number && parameter.scalar < Scalar::Float &&
           parameter.bytes >= 4;
}

bool Clues::mentions(std::initializer_list<std::string_view> words) const {
    return std::ranges::any_of(tokens, [&](Token token) { return is_among(token, words); });
}

bool Clues::has_run(std::initializer_list<std::string_view> words) const {
    return !std::ranges::search(tokens, words).empty();
}

bool Clues::multiplies(std::string_view array, std::string_view number) const {
    for (size_t at = 0; at + 1 < tokens.size(); ++at) {
        if (tokens[at] != array || tokens[at + 1] != "[") continue;
        const Tokens index = inside(tokens, at + 1);
        if (std::ranges::count(index, number) != 0 && std::ranges::count(index, "*") != 0) return true;
    }
    return false;
}

Clues clues_of(const SourceCode& code, const Build& build, const signature::Kernel& kernel) {
    Clues clues{.tokens = code.reach_of(signature::bare_name(kernel.name))};
    find_axes(*build.module, *build.module->find(kernel.symbol), clues);

    HostReader reader(code);
    set_template_numbers(code, build.request.source.text, kernel, reader);
    for (const signature::Parameter& parameter : kernel.parameters) reader.set(parameter.name, kNotKnown);
    const Tokens tokens = clues.tokens;
    for (size_t at = 0; at < tokens.size(); ++at)
        if (is_among(tokens[at], {"const", "constexpr"}) &&
            is_among(token_at(tokens, at - 1), {";", "{", "}", tokens[0]}))
            reader.run(tokens.subspan(at, find_outside_groups(tokens, at, ";") - at));
    std::map<Token, int64_t> named;
    for (const Token& token : tokens) {
        if (!is_name(token) && !is_number(token)) continue;
        const HostValue value = reader.value_of({&token, 1});
        if (!value.known() || value.real || value.x < 1 || value.x > INT32_MAX) continue;
        clues.constants.insert(static_cast<int64_t>(value.x));
        if (is_name(token) && token != "true") named[token] = static_cast<int64_t>(value.x);
    }
    for (const auto& [name, value] : named) clues.constant_names.insert(name);
    find_sizes(kernel, named, clues);

    find_checked_axes(clues);
    clues.is_tiled = clues.mentions({"__shared__", "__local", "local"});
    clues.blocks = likely_blocks(clues, kernel, named, reader);
    clues.has_global_index = clues.has_run({"x", "*", "blockDim"}) || clues.has_run({"blockDim", ".", "x", "*"}) ||
                             clues.has_run({"2", "*", "blockDim"}) || clues.mentions({"get_global_id", "this_grid"});
    const bool one_block = std::ranges::count(clues.uses_block, true) == 0;
    const bool checks =
        std::ranges::any_of(clues.sizes, [&](const Size& size) { return is_bound(tokens, size.name, false); });
    const bool uses_size = std::ranges::any_of(
        clues.sizes, [&](const Size& size) { return size.is_parameter && clues.mentions({size.name}); });
    clues.needs_whole_blocks = (clues.is_tiled || one_block) && clues.uses_thread[0] && uses_size && !checks;
    clues.lacks_check = !checks && !clues.needs_whole_blocks && std::ranges::any_of(clues.sizes, &Size::is_parameter);
    return clues;
}

}  // namespace wb::launch::guess
