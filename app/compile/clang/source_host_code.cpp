#include "compile/clang/source_host_code.hpp"

#include <algorithm>

#include "compile/clang/prelude_gaps.hpp"

namespace wb::compile::outline {
namespace {

class HostCodeRemover {
public:
    HostCodeRemover(const Outline& file, HostCode kept, const Places& rejected) : file_(file), blanks_(file) {
        for (const Include& each : file.includes)
            if (is_lacking_header(each.header)) blanks_.blank(each.directive);
        if (file.source.starts_with(kByteOrderMark))
            blanks_.text.replace(0, kByteOrderMark.size(), kByteOrderMark.size(), ' ');
        mark_instances();
        if (kept != HostCode::Whole) remove_host_code(kept, rejected);
        remove_stray_pragmas();
        join_chevrons(file.lexed.code);
        for (const auto& [name, macro] : file.macros) join_chevrons(macro.body);
    }

    std::string text() && { return std::move(blanks_.text); }

private:
    void remove_host_code(HostCode kept, const Places& rejected) {
        for (const Declaration& each : file_.declarations)
            if (kept == HostCode::Launches && file_.is_kernel(each) && each.has({"template"}))
                launchers_.insert(each.names.begin(), each.names.end());
        launchers_ = file_.with_users(std::move(launchers_), true);
        Scope scope(file_, rejected);
        find_what_is_needed(scope);
        for (const Declaration& each : file_.declarations)
            if (!keep(each, scope)) blanks_.blank(each.all);
    }

    // clang wants a loop after one of these. nvcc only warns, and the loop may have been host code.
    void remove_stray_pragmas() {
        const Tokens code = file_.lexed.code;
        for (const Tokens directive : file_.lexed.directives) {
            if (token_at(directive, 1) != "pragma" || !is_among(token_at(directive, 2), {"unroll", "nounroll"}))
                continue;
            const auto next = std::ranges::upper_bound(code, &directive[0].front(), {}, &Token::data);
            if (next == code.end() || blanks_.at(next->front()) == ' ' ||
                !(is_among(*next, {"for", "while", "do"}) || file_.macros.contains(*next)))
                blanks_.blank(directive);
        }
    }

    // Visual Studio lays a launch out as `k << <1, 2 >> >()`, which nvcc accepts and clang does not.
    void join_chevrons(Tokens tokens) {
        const auto join = [&](Tokens three) {
            const std::string_view written(&three[0].front(), &three[2].front() + 1);
            if (written.find('\n') != std::string_view::npos || blanks_.at(written[0]) == ' ') return;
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
        return file_.is_kernel(each) || instances_.contains(&each) || (each.is_macro_call && may_declare_types(each)) ||
               (file_.is_device(each) && (each.is_unbalanced || !mentions(each.all, {"thrust"})));
    }

    // What a macro declares is unknown. A specialisation must stay, since without it a kernel would still compile.
    bool may_declare_types(const Declaration& macro_call) const {
        const Words words = file_.with_expansions(macro_call.all);
        const auto has = [&](std::initializer_list<Token> wanted) { return mentions(Tokens(wanted), words); };
        const bool is_of_host = has({"std", "thrust", "cudaMalloc", "cudaMemcpy", "cudaDeviceSynchronize"});
        return has({"template"})
                   ? !is_of_host || has({"struct", "class", "constexpr"})
                   : !is_of_host && has({"struct", "class", "enum", "typedef", "using", "const", "constexpr"});
    }

    // A kernel's variable may only share the name of something that the host declares. If that goes and was needed
    // after all, its name is missed, unless it is declared twice.
    bool is_dispensable(const Declaration& each) const {
        if (each.is_macro_call) return !file_.with_expansions(each.all).contains("template") && !file_.is_device(each);
        return !each.names.empty() && !each.is_qualified && !each.has({"template"}) && !is_root(each) &&
               std::ranges::none_of(file_.declarations, [&](const Declaration& other) {
                   return &other != &each && mentions(other.names, {each.names.begin(), each.names.end()});
               });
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

    void find_what_is_needed(const Scope& scope) {
        std::multimap<Token, const Declaration*> by_name;
        std::vector<Token> pending = file_.lexed.other_branches;
        const auto need = [&](const Declaration& each) {
            std::vector<Token> core;
            append_core(each, core);
            if (scope.is_rejected(core) && is_dispensable(each)) return;
            if (needed_.insert(&each).second) pending.insert(pending.end(), core.begin(), core.end());
        };
        for (const Declaration& each : file_.declarations) {
            if (is_root(each)) need(each);
            if (each.has({"using"}) && each.has({"namespace"}) && !each.names.empty() &&
                (is_among(each.names[0], {"std", "cooperative_groups"}) || file_.namespaces.contains(each.names[0])))
                need(each);
            else if (can_be_needed(each))
                for (const Token name : each.names) by_name.emplace(name, &each);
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
            if (each.has({"namespace"}) || each.is_qualified || each.is_macro_call || !is_self_contained(each, scope))
                return false;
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
            if (is_host_function(member) && !keep_host_function(member, scope)) remove_member(member, needed);
    }

    // A virtual function gives its class a hidden pointer, so without it a kernel would find the members elsewhere.
    void remove_member(const Declaration& function, bool needed) {
        if (!needed || !function.has({"virtual"}))
            blanks_.blank(function.all);
        else if (!function.definition.empty())
            blanks_.replace(function.definition, ';');
    }

    bool keep_host_function(const Declaration& function, Scope& outer) {
        const bool launches = mentions(function.body, launchers_);
        Scope scope = outer.nested();
        scope.declare(function);
        if (!scope.accept(function.head())) {
            if (!(launches || mentions(function.names, launchers_)) || !scope.accept(function.specifiers)) return false;
            keep_known_parameters(function.parameters.subspan(1, function.parameters.size() - 2), scope);
        }
        outer.declare(function);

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

    // The others become ints, which take the {} that a call has in the place of an unknown argument.
    void keep_known_parameters(Tokens list, Scope& scope) {
        for (const Tokens parameter : items_in(list))
            if (!scope.accept(parameter)) blanks_.replace_with_int(parameter);
    }

    const Outline& file_;
    Blanks blanks_;
    Words launchers_;  // none unless launches are kept
    Words named_;      // by what is needed
    std::set<const Declaration*> instances_, needed_;
};

}  // namespace

std::string with_host_code(const Outline& file, HostCode kept, const Places& rejected) {
    return HostCodeRemover(file, kept, rejected).text();
}

}  // namespace wb::compile::outline
