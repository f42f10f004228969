#include "compile/clang/nvcc_rules.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "compile/clang/nvcc_memory_rules.hpp"
#include "compile/clang/source_headers.hpp"
#include "text/text.hpp"

namespace wb::compile {
namespace {

using outline::Declaration, outline::Outline, outline::Token, outline::Tokens;

// The outline has every branch of an #if, and the compiler only one.
bool is_conditional(const Declaration& declaration, const Outline& file) {
    int open = 0;
    for (const Tokens directive : file.lexed.directives) {
        const Token word = outline::token_at(directive, 1);
        if (directive[0].data() > declaration.head().back().data()) break;
        if (word.starts_with("if") && directive[0].data() > declaration.all.front().data()) return true;
        open += int{word.starts_with("if")} - int{word == "endif"};
    }
    return open != 0;
}

// With a template's parameter, && may stand for an ordinary reference.
bool is_kernel_with_rvalue_reference(const Declaration& declaration) {
    const Tokens list = declaration.parameters;
    if (!declaration.has({"__global__"}) || declaration.has({"template"}) ||
        outline::mentions(list, {"<", "=", "auto"}))
        return false;
    for (size_t at = 1; at + 1 < list.size(); at = outline::after_group(list, at))
        if (list[at] == "&" && list[at + 1] == "&") return true;
    return false;
}

bool is_const_managed(const Declaration& declaration) {
    return declaration.has({"__managed__"}) && declaration.has({"const"}) && !declaration.has({"*", "<", "{"}) &&
           declaration.parameters.empty();
}

// Only the declarations just before it count, since those beyond a namespace's brace are in another scope.
bool redefines_for_other_side(std::span<const Declaration> earlier, const Declaration& function, const Outline& file) {
    const auto is_plain_function = [&](const Declaration& each) {
        return !each.body.empty() && each.names.size() == 1 && each.names[0] != "operator" && !each.is_qualified &&
               !each.has({"template"}) && !outline::mentions(each.parameters, {"auto"}) &&
               !file.macros.contains(each.names[0]);
    };
    if (!is_plain_function(function)) return false;
    for (size_t at = earlier.size(); at-- > 0;) {
        const Declaration& other = earlier[at];
        const Declaration& next = at + 1 == earlier.size() ? function : earlier[at + 1];
        if (other.all.data() + other.all.size() != next.all.data()) break;
        if (other.names == function.names && is_plain_function(other) &&
            std::ranges::equal(other.parameters, function.parameters) &&
            other.has({"__device__"}) != function.has({"__device__"}) && !is_conditional(other, file))
            return true;
    }
    return false;
}

void check_declarations(const Outline& file, std::vector<RuleMessage>& messages) {
    const std::span all = file.declarations;
    for (size_t at = 0; at < all.size(); ++at) {
        const Declaration& each = all[at];
        const char* fault = is_kernel_with_rvalue_reference(each)
                                ? "is a kernel, so no parameter can be an rvalue reference (&&)"
                            : is_const_managed(each) ? "is __managed__, so it cannot be const"
                            : redefines_for_other_side(all.first(at), each, file)
                                ? "is already defined; for both sides, write one __host__ __device__ function"
                                : nullptr;
        if (fault != nullptr && !each.names.empty() && !is_conditional(each, file))
            messages.push_back(error_at(each.names[0], file, fmt::format("'{}' {}", each.names[0], fault)));
    }
}

}  // namespace

void apply_nvcc_rules(const Source& source, std::string_view ir, CompileResult& result) {
    // clang's flag for this warning also covers what nvcc accepts.
    static const RE2 member(R"((?m)^(\S.*: )warning(: kernel function .* is a member function).*)", RE2::Latin1);
    if (RE2::GlobalReplace(&result.log, member, R"(\1error\2)") != 0) result.ok = false;
    if (ir.empty()) return;

    const Outline file(source.text);
    std::vector<RuleMessage> messages =
        memory_rule_messages(ir, file, outline::with_own_headers(source) != source.text);
    check_declarations(file, messages);
    std::ranges::stable_sort(messages, {}, &RuleMessage::line);
    std::set<std::tuple<size_t, bool, std::string_view>> said;
    for (const RuleMessage& each : messages) {
        if (each.is_error) result.ok = false;
        if (said.emplace(each.line, each.is_error, each.text).second)
            result.log += fmt::format("{}:{}:{}: {}: {}\n", source.name, each.line, each.column,
                                      each.is_error ? "error" : "warning", each.text);
    }
}

}  // namespace wb::compile
