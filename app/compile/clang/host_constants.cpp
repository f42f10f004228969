#include "compile/clang/host_constants.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "compile/clang/source_outline.hpp"

namespace wb::compile {
namespace {

// The name in the source of a symbol such as _ZL4mask or _ZN6filterL4maskE, if the host has such a variable.
std::string host_variable_named(std::string_view symbol, const outline::Outline& file) {
    for (const outline::Declaration& each : file.declarations)
        for (const outline::Token name : each.names)
            if (!file.is_device(each) && (symbol == name || symbol == fmt::format("_ZL{}{}", name.size(), name) ||
                                          symbol.ends_with(fmt::format("L{}{}E", name.size(), name))))
                return std::string(name);
    return {};
}

}  // namespace

std::string host_constant_warnings(std::string_view ir, const Source& source) {
    static const RE2 constant(R"(@((\w+)(?:\.const)?) = [^"]*? constant (\[?).*)", RE2::Latin1);
    static const RE2 global(R"(@([\w.]+))", RE2::Latin1), place(R"(!dbg (!\d+))", RE2::Latin1);
    static const RE2 takes_value(R"(= load |@llvm\.memcpy)", RE2::Latin1);
    static const RE2 location(R"((!\d+) = (?:distinct )?!DILocation\(line: (\d+), column: (\d+),.*)", RE2::Latin1);
    struct Variable {
        std::string name;
        bool is_array = false;
    };
    const outline::Outline file(source.text);
    std::map<std::string_view, Variable> variables;
    std::multimap<std::string_view, std::string> uses;         // from a location's label to a name
    std::map<std::pair<size_t, std::string>, size_t> columns;  // by line and name
    for (std::string_view line : lines_of(ir)) {
        std::string_view label, symbol, bracket;
        size_t number = 0, column = 0;
        if (line.starts_with('@') && RE2::FullMatch(line, constant, &label, &symbol, &bracket)) {
            if (std::string name = host_variable_named(symbol, file); !name.empty())
                variables[label] = {std::move(name), !bracket.empty()};
        } else if (line.starts_with(' ') && !variables.empty() && RE2::PartialMatch(line, place, &label)) {
            const bool by_value = RE2::PartialMatch(line, takes_value);
            while (RE2::FindAndConsume(&line, global, &symbol))
                if (const auto used = variables.find(symbol);
                    used != variables.end() && (used->second.is_array || !by_value))
                    uses.emplace(label, used->second.name);
        } else if (!uses.empty() && RE2::FullMatch(line, location, &label, &number, &column)) {
            for (auto [use, end] = uses.equal_range(label); use != end; ++use)
                columns.try_emplace({number, use->second}, column);
        }
    }
    std::string log;
    for (const auto& [use, column] : columns)
        log += fmt::format("{}:{}:{}: warning: '{}' is a host variable, which nvcc does not let device code use\n",
                           source.name, use.first, column, use.second);
    return log;
}

}  // namespace wb::compile
