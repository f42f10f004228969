#include "compile/clang/device_code.hpp"

#include <algorithm>

#include "compile/clang/prelude_gaps.hpp"
#include "compile/clang/source_blanks.hpp"

namespace wb::compile {
namespace outline {
namespace {

enum class HostCode : uint8_t { Whole, Launches, None };

class HostCodeRemover {
public:
    HostCodeRemover(const Outline& file, HostCode kept) : file_(file), blanks_(file.source) {
        for (const Include& each : file.includes)
            if (is_lacking_header(each.header)) blanks_.blank(each.directive);
        join_chevrons(file.lexed.code);
        for (const auto& [name, macro] : file.macros) join_chevrons(macro.body);
        mark_instances();
        if (kept == HostCode::Whole) return;

        for (const Declaration& each : file.declarations)
            if (kept == HostCode::Launches && file.is_kernel(each) && each.has({"template"}))
                launchers_.insert(each.names.begin(), each.names.end());
        launchers_ = file.with_users(std::move(launchers_), true);
        find_what_is_needed();
        Scope scope(file);
        for (const Declaration& each : file.declarations)
            if (!keep(each, scope)) blanks_.blank(each.all);
    }

    std::string text() && { return std::move(blanks_.text); }

private:
    // Visual Studio lays a launch out as `k << <1, 2 >> >()`, which nvcc accepts and clang does not.
    void join_chevrons(Tokens tokens) {
        const auto join = [&](Tokens three) {
            const std::string_view written(three[0].data(), static_cast<size_t>(three[2].data() + 1 - three[0].data()));
            if (written.find('\n') != std::string_view::npos) return;
            for (size_t i = 0; i < written.size(); ++i) blanks_.at(written[i]) = i < 3 ? written[0] : ' ';
        };
        for (size_t at = 0; (at = find_launch(tokens, at)) < tokens.size();) {
            const size_t end = find_launch_end(tokens, at);
            if (end < tokens.size()) join(tokens.subspan(at, 3)), join(tokens.subspan(end, 3));
            at = std::min(end, find_outside_groups(tokens, at, ";"));
        }
    }

    // nvcc lets an explicit instance of a kernel leave out __global__. The prelude's macro is as long as `template`.
    void mark_instances() {
        Words kernels;
        for (const Declaration& each : file_.declarations) {
            if (file_.is_kernel(each)) {
                kernels.insert(each.names.begin(), each.names.end());
            } else if (each.all[0] == "template" && token_at(each.all, 1) == "void" && mentions(each.names, kernels)) {
                std::ranges::copy(std::string_view("__WB_TPL"), &blanks_.at(each.all[0][0]));
                instances_.insert(&each);
            }
        }
    }

    // A macro from another file may stand for __device__.
    bool may_run_on_device(const Declaration& each) const {
        const auto is_foreign_macro = [&](Token token) {
            return is_name(token) && token.size() > 1 && !file_.macros.contains(token) &&
                   std::ranges::none_of(token, [](char c) { return c >= 'a' && c <= 'z'; });
        };
        return file_.is_device(each) || each.has({"constexpr", "consteval"}) ||
               (each.specifiers.size() > 2 &&
                is_foreign_macro(each.specifiers[each.has({"static", "inline"}) ? 1 : 0]));
    }

    // `const int n(5);` has the shape of a function too.
    bool is_host_function(const Declaration& each) const {
        if (each.parameters.empty() || each.is_class || each.has({"typedef", "using"})) return false;
        const bool is_constant = each.definition.empty() && each.has({"const"}) && !each.has({"*", "&"});
        return !is_constant && !may_run_on_device(each);
    }

    // A functor for Thrust is device code, but only of use to a kernel that names it.
    bool is_root(const Declaration& each) const {
        return file_.is_kernel(each) || instances_.contains(&each) ||
               (file_.is_device(each) && (each.is_unbalanced || !mentions(each.all, {"thrust"})));
    }

    // Its tokens without the host functions of a class.
    void append_core(const Declaration& each, std::vector<Token>& core) const {
        auto next = each.all.begin();
        for (const Declaration& member : each.members) {
            const auto start = each.all.begin() + (member.all.data() - each.all.data());
            core.insert(core.end(), next, start);
            if (!is_host_function(member)) append_core(member, core);
            next = start + std::ssize(member.all);
        }
        core.insert(core.end(), next, each.all.end());
    }

    // Names are matched with no regard to scope, so a kernel's variable may share one with something of the host's.
    bool can_be_needed(const Declaration& each) const {
        if (each.is_class || each.has({"typedef", "using", "enum", "struct", "class", "namespace", "concept"}))
            return !is_host_function(each);
        return may_run_on_device(each) ||
               (each.has({"const"}) && !is_host_function(each) && !each.has({"string", "vector", "map", "set"}));
    }

    void find_what_is_needed() {
        std::multimap<Token, const Declaration*> by_name;
        std::vector<Token> pending;
        const auto need = [&](const Declaration& each) {
            if (needed_.insert(&each).second) append_core(each, pending);
        };
        for (const Declaration& each : file_.declarations) {
            if (is_root(each)) need(each);
            if (each.has({"using"}) && each.has({"namespace"}) && !each.names.empty() &&
                (is_among(each.names[0], {"std", "cooperative_groups", "cg"}) ||
                 file_.namespaces.contains(each.names[0])))
                need(each);
            else if (can_be_needed(each))
                for (const Token name : each.names) by_name.emplace(name, &each);
            // What a macro declares is unknown, but is likely to be among its arguments or in its body.
            if (each.is_macro_call && each.all.size() > 2) by_name.emplace(each.all[2], &each);
        }
        pending.emplace_back("operator");
        while (!pending.empty()) {
            const Token word = pending.back();
            pending.pop_back();
            if (!is_name(word) || !named_.insert(word).second) continue;
            for (auto [each, end] = by_name.equal_range(word); each != end; ++each) need(*each->second);
            for (auto [macro, end] = file_.macros.equal_range(word); macro != end; ++macro)
                pending.insert(pending.end(), macro->second.body.begin(), macro->second.body.end());
        }
    }

    bool keep(const Declaration& each, Scope& scope) {
        const bool needed = needed_.contains(&each);
        if (!needed) {
            if (each.is_unbalanced || (launchers_.empty() && !mentions(each.names, named_))) return false;
            if (is_host_function(each)) return !each.is_qualified && keep_host_function(each, scope);
            if (each.has({"namespace"}) || each.is_qualified || !is_self_contained(each, scope)) return false;
        }
        scope.declare(each);
        keep_members(each, scope, needed);
        return true;
    }

    // A class that launches a kernel is kept for that, with whichever of its members can be.
    bool is_self_contained(const Declaration& each, const Scope& scope) const {
        std::vector<Token> core;
        append_core(each, core);
        if (each.is_class && mentions(each.all, launchers_)) core.resize(find_outside_groups(core, 0, "{"));
        Scope inner = scope.nested();
        inner.declare(each);
        return inner.accept(core);
    }

    // The functions come last, since they may use members that are declared after them.
    void keep_members(const Declaration& owner, const Scope& outer, bool needed) {
        Scope scope = outer.nested();
        scope.accept(owner.specifiers);
        for (const Declaration& member : owner.members) {
            if (is_host_function(member)) continue;
            if (needed || is_self_contained(member, scope)) {
                scope.declare(member);
                keep_members(member, scope, needed);
            } else {
                blanks_.blank(member.all);
            }
        }
        for (const Declaration& member : owner.members)
            if (is_host_function(member) && !keep_host_function(member, scope)) blanks_.blank(member.all);
    }

    bool keep_host_function(const Declaration& function, Scope& outer) {
        const bool launches = mentions(function.body, launchers_);
        Scope scope = outer.nested();
        scope.declare(function);
        if (scope.accept(function.head()))
            outer.declare(function);
        else if (!launches || !scope.accept(function.specifiers) || function.has({"template"}))
            return false;
        else
            keep_known_parameters(function.parameters.subspan(1, function.parameters.size() - 2), scope);

        if (launches) {
            const auto before = static_cast<size_t>(function.body.data() - function.definition.data());
            blanks_.blank(function.definition.first(before));
            keep_launches(function.body, scope, launchers_, blanks_);
            blanks_.blank(function.definition.subspan(before + function.body.size()));
        } else if (!function.definition.empty()) {
            blanks_.replace(function.definition, ';');
        }
        return true;
    }

    void keep_known_parameters(Tokens list, Scope& scope) {
        bool any_kept = false;
        for (size_t at = 0, end = 0; at < list.size(); at = end + 1) {
            end = find_outside_groups(list, at, ",");
            const Tokens parameter = list.subspan(at, end - at);
            const bool kept = !mentions(parameter, {">"}) && scope.accept(parameter);
            if (!kept) blanks_.blank(parameter);
            if (at != 0 && !(kept && any_kept)) blanks_.blank(list.subspan(at - 1, 1));
            any_kept |= kept;
        }
    }

    const Outline& file_;
    Blanks blanks_;
    Words launchers_;  // none unless launches are kept
    Words named_;      // by what is needed
    std::set<const Declaration*> instances_, needed_;
};

std::string with_host_code(const Outline& file, HostCode kept) { return HostCodeRemover(file, kept).text(); }

// Whether an error outside device code may only show what the prelude lacks.
bool is_doubtful(const ClangError& error, const Outline& file) {
    if (error.message.starts_with("expected namespace name")) return true;
    return !error.missing.empty() && !error.has_wrong_case() &&
           std::ranges::none_of(file.declarations, [&](const Declaration& each) {
               return file.is_kernel(each) && mentions(each.names, {error.missing});
           });
}

}  // namespace
}  // namespace outline

std::string device_code_of(std::string_view source) {
    const outline::Outline file(source);
    const bool has_all_headers = std::ranges::none_of(file.includes, [](const outline::Include& each) {
        return is_lacking_header(each.header) || is_partial_header(each.header);
    });
    return with_host_code(file, has_all_headers ? outline::HostCode::Whole : outline::HostCode::Launches);
}

std::optional<std::string> with_less_host_code(std::string_view source, std::string_view tried, std::string_view log) {
    using enum outline::HostCode;
    const outline::Outline file(source);
    const bool is_program = std::ranges::any_of(file.declarations, [&](const outline::Declaration& each) {
        return file.is_kernel(each) || outline::mentions(each.names, {"main"});
    });
    const bool was_whole = tried == with_host_code(file, Whole);
    if (!is_program || std::ranges::none_of(clang_errors_in(log), [&](const ClangError& error) {
            return (error.is_in_header() || !file.is_device_at(error.line, error.column)) &&
                   (!was_whole || outline::is_doubtful(error, file));
        }))
        return std::nullopt;
    if (std::string launches = with_host_code(file, Launches); was_whole && launches != tried) return launches;
    std::string none = with_host_code(file, None);
    return none != tried ? std::optional(std::move(none)) : std::nullopt;
}

}  // namespace wb::compile
