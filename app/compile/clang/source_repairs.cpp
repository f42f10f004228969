#include "compile/clang/source_repairs.hpp"

#include <algorithm>
#include <cctype>

#include "compile/clang/source_blanks.hpp"

namespace wb::compile::outline {
namespace {

class Repairs {
public:
    explicit Repairs(const Outline& file) : file_(file), blanks_(file) {}

    void repair(const ClangError& error) {
        const auto says = [&](std::string_view words) { return error.message.find(words) != std::string::npos; };
        const Declaration* holder = file_.declaration_at(error.line, error.column);
        if (holder == nullptr) return;
        const Tokens statement =
            statement_at(holder->all, file_.source.data() + file_.offset_at(error.line, error.column));
        if (says("invalid % escape")) escape_registers(statement);
        if (says("not allowed on non-static local") && mentions(statement, {"__shared__"}))
            remove(statement, "__device__");
        // Only an array with no size is dynamic shared memory. nvcc ignores the keyword on anything else.
        if (says("__shared__ variable") && says("cannot be 'extern'")) remove(statement, "extern");
        if (says("in __host__ __device__ function")) make_inline(*holder);
        if (holder->is_qualified && (says("out-of-line definition") || says("cannot overload")))
            add_sides_of_member(*holder);
    }

    std::string text() && {
        for (auto each = insertions_.rbegin(); each != insertions_.rend(); ++each)
            blanks_.text.insert(each->first, each->second);
        return std::move(blanks_.text);
    }

private:
    static Tokens statement_at(Tokens tokens, const char* place) {
        const auto is_end = [](Token token) { return is_among(token, {";", "{", "}"}); };
        auto first = std::ranges::lower_bound(tokens, place, {}, &Token::data);
        while (first != tokens.begin() && !is_end(first[-1])) --first;
        return {first, std::find_if(first, tokens.end(), is_end)};
    }

    void insert(Token before, std::string text) { insertions_[file_.offset_of(before)] = std::move(text); }

    void remove(Tokens tokens, Token word) {
        for (const Token& token : tokens)
            if (token == word) blanks_.blank({&token, 1});
    }

    // nvcc takes %laneid in inline PTX, where clang wants %%laneid.
    void escape_registers(Tokens statement) {
        const auto is_letter = [](char c) { return std::isalpha(static_cast<unsigned char>(c)) != 0; };
        for (const Token token : statement)
            for (size_t at = 1; token.ends_with('"') && at + 2 < token.size(); ++at)
                if (token[at] == '%' && token[at - 1] != '%' && is_letter(token[at + 1])) insert(token.substr(at), "%");
    }

    // Such a function may use the host's names so long as no kernel calls it. clang sees that only if it is inline.
    void make_inline(const Declaration& function) {
        if (!function.body.empty() && !function.has({"inline", "__inline__", "__forceinline__", "template", "extern"}))
            insert(function.all[0], "inline ");
    }

    // For nvcc a member's definition need not repeat the __host__ and __device__ that it has in its class.
    void add_sides_of_member(const Declaration& definition) {
        if (definition.names.empty() || file_.is_device(definition) || definition.has({"template", "__host__"})) return;
        for (const Declaration& owner : file_.declarations)
            for (const Declaration& member : owner.members)
                if (member.names == definition.names && member.definition.empty() && member.has({"__device__"}) &&
                    mentions(definition.specifiers, {owner.names.begin(), owner.names.end()}))
                    insert(definition.all[0], member.has({"__host__"}) ? "__host__ __device__ " : "__device__ ");
    }

    const Outline& file_;
    Blanks blanks_;
    std::map<size_t, std::string> insertions_;
};

}  // namespace

std::string with_repairs(const Outline& file, const std::vector<ClangError>& errors) {
    Repairs repairs(file);
    for (const ClangError& error : errors) repairs.repair(error);
    return std::move(repairs).text();
}

}  // namespace wb::compile::outline
