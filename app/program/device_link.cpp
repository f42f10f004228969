#include "program/device_link.hpp"

#include <re2/re2.h>

#include <map>
#include <set>

#include "ptx/lexer.hpp"
#include "text/text.hpp"

namespace wb::program {
namespace {

// A directive at the top level of a module, with its body if it has one.
struct Directive {
    enum class Kind : uint8_t { Header, Variable, Function, Kernel, File, Section };
    Kind kind = Kind::Header;
    std::string_view name, text;
    std::string_view prototype;  // of a function
    bool defines = true, is_local = true, is_weak = false;
};

// From after .func, .entry or a variable's state space to the end of the directive.
void read_symbol(ptx::Lexer& in, std::string_view unit, size_t begin, Directive& made) {
    const bool is_variable = made.kind == Directive::Kind::Variable;
    for (int parentheses = 0, braces = 0;;) {
        if (in.done()) in.fail("a directive has no end");
        if (!is_variable && made.prototype.empty() && (in.peek() == "{" || in.peek() == ";")) {
            made.prototype = unit.substr(begin, in.taken_end() - begin);
            made.defines = in.peek() == "{";
        }
        const bool is_number = in.at_number();
        const std::string_view token = in.take();
        parentheses += (token == "(" ? 1 : 0) - (token == ")" ? 1 : 0);
        braces += (token == "{" ? 1 : 0) - (token == "}" ? 1 : 0);
        if (made.name.empty() && parentheses == 0 && token != ")" && !is_number && !token.starts_with('.'))
            made.name = token;
        if (braces == 0 && (token == ";" || (token == "}" && !is_variable))) return;
    }
}

std::vector<Directive> directives_of(std::string_view unit) {
    using enum Directive::Kind;
    std::vector<Directive> all;
    for (ptx::Lexer in(unit); !in.done();) {
        const size_t begin = in.token_at();
        Directive& made = all.emplace_back();
        std::string_view word = in.take();
        if (word == ".visible" || word == ".weak" || word == ".common" || word == ".extern") {
            made = {.defines = word != ".extern", .is_local = false, .is_weak = word == ".weak" || word == ".common"};
            word = in.take();
        }
        if (word == ".version" || word == ".target" || word == ".address_size" || word == ".file") {
            made.kind = word == ".file" ? File : Header;
            if (made.kind == File) in.take();
            do in.take();
            while (in.accept(","));
        } else if (word == ".section") {
            made.kind = Section;
            made.name = in.take();
            in.skip_past("}");
        } else if (word == ".pragma") {
            in.skip_past(";");
        } else {
            made.kind = word == ".func" ? Function : word == ".entry" ? Kernel : Variable;
            read_symbol(in, unit, begin, made);
        }
        made.text = unit.substr(begin, in.taken_end() - begin);
    }
    return all;
}

// nvcc makes the names of static variables and functions unique, but not those that it invents, such as $str. Labels
// and the numbers of files are also each unit's own. `last_file` is the highest number in use, before and after.
std::string made_unique(std::string_view unit, size_t number, uint64_t& last_file) {
    std::set<std::string_view> invented;
    for (const Directive& each : directives_of(unit))
        if (each.kind == Directive::Kind::Variable && each.is_local && !each.name.starts_with("_Z") &&
            !each.name.starts_with("__nv_static_"))
            invented.insert(each.name);
    const uint64_t first_file = last_file;
    std::string text;
    size_t copied = 0;
    for (ptx::Lexer in(unit); !in.done();) {
        const std::string_view token = in.take();
        if (token == ".file" || token == ".loc" || token == "inlined_at") {
            text += unit.substr(copied, in.token_at() - copied);
            const uint64_t file = first_file + in.integer();
            last_file = std::max(last_file, file);
            text += std::to_string(file);
        } else if (invented.contains(token) || token.starts_with("$L__")) {
            text += fmt::format("{}${}", unit.substr(copied, in.taken_end() - copied), number);
        } else {
            continue;
        }
        copied = in.taken_end();
    }
    return text.append(unit.substr(copied));
}

}  // namespace

std::string link_ptx(std::span<const std::string> units, size_t lead) {
    using enum Directive::Kind;
    if (units.size() == 1) return units.front();
    uint64_t last_file = 0;
    std::vector<std::string> texts = {made_unique(units[lead], lead, last_file)};
    for (size_t i = 0; i < units.size(); ++i)
        if (i != lead) texts.push_back(made_unique(units[i], i, last_file));

    const auto rank = [](const Directive& each) { return !each.defines ? 0 : each.is_weak ? 1 : 2; };
    std::string header, prototypes, variables, bodies, trailer;
    std::vector<Directive> symbols;
    std::map<std::string_view, size_t> places;
    for (size_t i = texts.size(); i-- != 0;)  // the lead's sections come last, and so are the ones that are read
        for (const Directive& each : directives_of(texts[i]))
            if (each.kind == Header
                    ? i == 0
                    : each.kind == File || (each.kind == Section && (i == 0 || each.name == ".debug_str")))
                (each.kind == Header ? header : trailer) += fmt::format("{}\n", each.text);
    for (const std::string& text : texts)
        for (const Directive& each : directives_of(text)) {
            if (each.kind != Variable && each.kind != Function && each.kind != Kernel) continue;
            const auto [place, added] = places.try_emplace(each.name, symbols.size());
            if (added) symbols.push_back(each);
            if (rank(each) > rank(symbols[place->second])) symbols[place->second] = each;
        }
    for (const Directive& each : symbols) {
        if (each.kind == Function) prototypes += fmt::format("{};\n", each.prototype);
        if (each.kind == Variable || each.defines)
            (each.kind == Variable ? variables : bodies) += fmt::format("{}\n", each.text);
    }
    return header + prototypes + variables + bodies + trailer;
}

std::vector<std::string> kernels_in_ptx(std::string_view ptx) {
    std::vector<std::string> symbols;
    for (const Directive& each : directives_of(ptx))
        if (each.kind == Directive::Kind::Kernel && each.defines) symbols.emplace_back(each.name);
    return symbols;
}

}  // namespace wb::program
