// The statements of host code, in the order in which they would run.
#include <algorithm>
#include <utility>

#include "launch/guess/host_reader.hpp"

namespace wb::launch::guess {
namespace {

// The place after the statement that starts at `at`.
size_t after_statement(Tokens tokens, size_t at) {
    for (int open_ifs = 0; at < tokens.size(); ++at) {
        for (; is_among(token_at(tokens, at), {"if", "for", "while", "switch", "do"});
             at = tokens[at] == "do" ? at + 1 : after_group(tokens, at + 1))
            open_ifs += tokens[at] == "if" ? 1 : 0;
        at = token_at(tokens, at) == "{" ? after_group(tokens, at) : find_outside_groups(tokens, at, ";") + 1;
        if (open_ifs-- == 0 || token_at(tokens, at) != "else") break;
    }
    return std::min(at, tokens.size());
}

Tokens statement_at(Tokens tokens, size_t at) {
    at = std::min(at, tokens.size());
    return tokens.subspan(at, after_statement(tokens, at) - at);
}

bool is_same_number(double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); }

}  // namespace

HostReader::HostReader(const SourceCode& code, Numbers replaced, Numbers type_sizes)
    : code_(code), replaced_(std::move(replaced)), type_sizes_(std::move(type_sizes)) {
    for (const Tokens declaration : code.globals) run_declaration(declaration);
    globals_ = variables_;
}

HostValue HostReader::as_root(Token name, HostValue value) {
    if (!value.roots.empty() || value.real || value.y != 1 || value.z != 1) return value;
    if (const auto other = replaced_.find(name); other != replaced_.end()) value.x = other->second;
    roots_[name] = value.x;
    value.roots = {name};
    return value;
}

void HostReader::declare(Tokens type, Tokens declarator) {
    const auto has = [&](Token word) { return std::ranges::count(type, word) != 0; };
    size_t at = 0;
    while (at < declarator.size() && (!is_name(declarator[at]) || declarator[at] == "const")) ++at;
    if (at == declarator.size()) return;
    const bool is_pointer = std::ranges::count(declarator.first(at), "*") != 0;
    const Token name = declarator[at++];
    const auto angle = static_cast<size_t>(std::ranges::find(type, "<") - type.begin());
    const double element =
        size_of_type(angle + 2 < type.size() ? type.subspan(angle + 1, type.size() - angle - 2) : type);
    if (has("typedef")) return void(type_sizes_.emplace(name, element));
    HostValue value;
    if (token_at(declarator, at) == "[") {
        for (value.bytes = element; token_at(declarator, at) == "["; at = after_group(declarator, at)) {
            const HostValue length = value_of(inside(declarator, at));
            value.bytes *= length.x;
            value.roots.insert(length.roots.begin(), length.roots.end());
        }
    } else {
        if (token_at(declarator, at) == "=") ++at;
        const Tokens start = declarator.subspan(at);
        const bool is_list = is_among(token_at(start, 0), {"(", "{"}) && after_group(start, 0) == start.size();
        const Tokens list = is_list ? inside(start, 0) : start;
        if (has("dim3") && (start.empty() || split_at_commas(list).size() > 1)) {
            value = call("dim3", list);
        } else if (has("vector") || has("device_vector") || has("host_vector")) {
            const HostValue first = value_of(list.first(find_outside_groups(list, 0, ",")));
            value = {.count = std::isnan(first.count) && token_at(start, 0) == "(" ? first.x : first.count,
                     .roots = first.roots};
            if (has("device_vector")) value.allocated = value.count * element;
        } else {
            value = is_pointer ? value_of(list) : as_root(name, converted(value_of(list), type));
        }
        value.bytes = is_pointer ? sizeof(uint64_t) : element;
    }
    value.element = element;
    variables_[std::string(name)] = std::move(value);
}

// A declaration opens with a type's words and then a name, where an expression has an operator after its first name.
bool HostReader::run_declaration(Tokens statement) {
    if (statement.size() > 3 && statement[0] == "using" && statement[2] == "=")
        return type_sizes_.emplace(statement[1], size_of_type(statement.subspan(3))), true;
    if (is_among(token_at(statement, 0), {"return", "delete", "goto", "throw", "case"})) return false;
    size_t end = 0;
    while (is_name(token_at(statement, end))) {
        const size_t next = token_at(statement, end + 1) == "::" ? end + 2 : after_angles(statement, end + 1);
        const Token after = token_at(statement, next);
        if (!is_name(after) && !is_among(after, {"*", "&"})) break;
        end = next;
    }
    if (end == 0 || statement[end - 1] == "::") return false;
    for (const Tokens declarator : split_at_commas(statement.subspan(end))) declare(statement.first(end), declarator);
    return true;
}

bool HostReader::run_launch(Tokens statement) {
    const size_t open = find_outside_groups(statement, 0, "<<<"), close = find_outside_groups(statement, open, ">>>");
    if (close == statement.size()) return false;
    const size_t angle = std::min(find_outside_groups(statement, 0, "<"), open);
    const std::vector<Tokens> sizes = split_at_commas(statement.subspan(open + 1, close - open - 1));
    if (kernel_.empty() || token_at(statement, angle - 1) != kernel_ || sizes.size() < 2) return true;
    HostLaunch found{code_.line_of(statement[angle - 1]), value_of(sizes[0]), value_of(sizes[1])};
    if (sizes.size() > 2) found.shared = value_of(sizes[2]);
    for (const Tokens item : split_at_commas(inside(statement, close + 1))) found.arguments.push_back(value_of(item));
    if (angle + 2 < open) found.template_tokens = split_at_commas(statement.subspan(angle + 1, open - angle - 2));
    for (const Tokens item : found.template_tokens) found.template_arguments.push_back(value_of(item));
    launch_ = std::move(found);
    return true;
}

// Code that may run any number of times. Unless the launch is in it, what it changes is unknown afterwards.
void HostReader::run_perhaps(Tokens statements, Tokens step) {
    const Variables before = variables_;
    run(statements);
    returned_.reset();
    run(step);
    for (const auto& [name, old] : before)
        if (HostValue& now = variables_[name];
            !is_same_number(now.x, old.x) || !is_same_number(now.y, old.y) || !is_same_number(now.z, old.z))
            now.x = kNotKnown;
}

size_t HostReader::run_if(Tokens tokens, size_t at) {
    const HostValue condition = value_of(inside(tokens, at + 1));
    const size_t start = after_group(tokens, at + 1), end = after_statement(tokens, start);
    const Tokens then = statement_at(tokens, start),
                 otherwise = token_at(tokens, end) == "else" ? statement_at(tokens, end + 1) : Tokens{};
    for (const bool wanted : {true, false}) {
        const Tokens branch = wanted ? then : otherwise;
        if (condition.known() && (condition.x != 0) == wanted)
            run(branch);
        else if (!condition.known() || (!kernel_.empty() && std::ranges::count(branch, kernel_) != 0))
            run_perhaps(branch);
    }
    return after_statement(tokens, at);
}

size_t HostReader::run_statement(Tokens tokens, size_t at) {
    const Token first = tokens[at];
    if (first == "if") return run_if(tokens, at);
    if (is_among(first, {"do", "try", "else"})) return at + 1;
    if (is_among(first, {"case", "default"})) return find_outside_groups(tokens, at, ":") + 1;
    Tokens statement = statement_at(tokens, at);
    const size_t end = at + statement.size();
    if (first == "{") {
        run(inside(statement, 0));
    } else if (is_among(first, {"for", "while", "switch"})) {
        const Tokens head = inside(statement, 1);
        const size_t condition = find_outside_groups(head, 0, ";"),
                     step = std::min(find_outside_groups(head, condition + 1, ";") + 1, head.size());
        if (condition < head.size()) run(head.first(condition));
        run_perhaps(statement.subspan(after_group(statement, 1)), head.subspan(step));
    } else {
        if (statement.back() == ";") statement = statement.first(statement.size() - 1);
        if (first == "return") {
            HostValue value = value_of(statement.subspan(1));
            returned_ = std::move(value);
        } else if (const auto input = std::ranges::find(statement, "cin"); input != statement.end()) {
            for (auto name = input + 1; name != statement.end(); ++name)
                if (is_name(*name)) assign({&*name, 1}, "=", {});
        } else if (!run_launch(statement) && !run_declaration(statement)) {
            for (const Tokens item : split_at_commas(statement)) {
                const size_t sign = is_among(token_at(item, 0), {"++", "--"}) ? 0 : item.size() - 1;
                if (is_among(token_at(item, sign), {"++", "--"}))
                    assign(item.subspan(sign == 0 ? 1 : 0, item.size() - 1), item[sign] == "++" ? "+=" : "-=", {1});
                else
                    value_of(item);
            }
        }
    }
    return std::max(end, at + 1);
}

void HostReader::run(Tokens statements) {
    ++depth_;
    for (size_t at = 0; at < statements.size() && !stopped();) at = run_statement(statements, at);
    --depth_;
}

HostValue HostReader::call(const SourceCode::Function& function, const std::vector<HostValue>& arguments) {
    Variables callers = std::exchange(variables_, {});
    for (const auto& global : globals_) variables_[global.first] = callers[global.first];
    size_t index = 0;
    for (const Tokens parameter : split_at_commas(function.parameters)) {
        const Tokens declared =
            parameter.first(std::min(find_outside_groups(parameter, 0, "="), find_outside_groups(parameter, 0, "[")));
        if (declared.empty()) continue;
        HostValue value = index < arguments.size() ? arguments[index] : HostValue{};
        if (!std::isnan(value.allocated) || !std::isnan(value.count))
            variables_[std::string(declared.back())] = value;
        else
            variables_[std::string(declared.back())] = as_root(declared.back(), converted(value, declared));
        ++index;
    }
    run(function.body);
    for (const auto& global : globals_) callers[global.first] = variables_[global.first];
    variables_ = std::move(callers);
    return std::exchange(returned_, std::nullopt).value_or(HostValue{});
}

std::optional<HostLaunch> HostReader::find_launch(Token kernel) {
    kernel_ = kernel;
    // First as if the program were started with no arguments, so that argc is 1.
    if (const SourceCode::Function* main = code_.function("main")) call(*main, {HostValue{1}});
    for (const SourceCode::Function& function : code_.functions)
        if (!launch_ && std::ranges::count(function.body, kernel) != 0) {
            steps_ = 0;
            variables_ = globals_;
            call(function, {});
        }
    return launch_;
}

}  // namespace wb::launch::guess
