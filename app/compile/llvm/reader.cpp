#include "compile/llvm/reader.hpp"

#include <algorithm>

namespace wb::compile::ir {

bool Flags::has(std::string_view word) const { return std::ranges::find(words, word) != words.end(); }

Module read(std::string_view text) {
    Module module;
    Reader(text, module).run();
    return module;
}

void Reader::run() {
    while (!in_.peek().empty()) {
        if (in_.accept("\n")) continue;
        const std::string_view first = in_.take();
        if (first == "define" || first == "declare") function(first == "define");
        if (first == "attributes") attribute_group();
        if (first.starts_with('@') && !first.starts_with("@llvm.")) variable(name_in(first));
        const std::string_view rest = in_.take_line();
        if (first.size() > 1 && first[0] == '!' && std::isdigit(static_cast<unsigned char>(first[1])) != 0)
            module_.metadata.add(static_cast<NodeId>(number_in(first)), rest);
    }
}

void Reader::variable(std::string name) {
    Variable made{.name = std::move(name)};
    in_.expect("=");
    while (!Types::starts_with(in_.peek())) {
        if (!in_.accept("addrspace")) {
            flag(made.flags);
            continue;
        }
        in_.expect("(");
        made.address_space = static_cast<uint32_t>(in_.number());
        in_.expect(")");
    }
    if (made.flags.has("alias")) {
        while (!in_.at_line_end())
            if (const std::string_view token = in_.take(); token.starts_with('@'))
                module_.aliases[made.name] = name_in(token);
        return;
    }
    made.initial.type = made.type = type();
    if (!made.flags.has("external") && !made.flags.has("extern_weak")) made.initial = value(made.type);
    while (!in_.at_line_end()) {
        if (in_.accept("!dbg"))
            made.declaration = static_cast<NodeId>(number_in(in_.take()));
        else
            flag(made.flags);
    }
    module_.variables.push_back(std::move(made));
}

void Reader::function(bool has_body) {
    Function made;
    flags_before_type(made.flags);
    made.result = type();
    made.name = name_in(in_.take());
    in_.expect("(");
    while (!in_.accept(")")) {
        if (in_.accept(",")) continue;
        made.is_variadic = in_.accept("...");
        if (made.is_variadic) continue;
        Value& parameter = made.parameters.emplace_back(Value{.kind = Value::Kind::Local, .type = type()});
        while (in_.peek() != "," && in_.peek() != ")" && !in_.peek().starts_with('%')) flag(parameter.flags);
        if (in_.peek().starts_with('%')) parameter.name = name_in(in_.take());
    }
    while (!in_.at_line_end()) {
        const std::string_view token = in_.take();
        if (token.starts_with('#')) group_users_.emplace(number_in(token), module_.functions.size());
        if (token == "!dbg") made.subprogram = static_cast<NodeId>(number_in(in_.take()));
    }
    if (has_body) body(made);
    module_.functions.push_back(std::move(made));
}

void Reader::body(Function& function) {
    while (!in_.accept("}")) {
        if (in_.accept("\n")) continue;
        if (Lexer ahead = in_; ahead.take(), ahead.accept(":")) {
            function.blocks.push_back({name_in(in_.take())});
            in_.take_line();
            continue;
        }
        // A first block with no label has the number after those of the parameters that have no name.
        if (function.blocks.empty())
            function.blocks.push_back({std::to_string(std::ranges::count_if(function.parameters, [](const Value& each) {
                return each.name.find_first_not_of("0123456789") == std::string::npos;
            }))});
        if (in_.peek().starts_with("#dbg_"))
            debug_record(function);
        else
            function.blocks.back().instructions.push_back(instruction());
    }
    if (function.blocks.empty() ||
        std::ranges::any_of(function.blocks, [](const Block& block) { return block.instructions.empty(); }))
        in_.fail();
}

void Reader::debug_record(Function& function) {
    if (in_.accept("#dbg_declare") && in_.accept("(") && Types::starts_with(in_.peek())) {
        const Value place = typed_value();
        in_.expect(",");
        const auto variable = static_cast<NodeId>(number_in(in_.take()));
        // With an expression it is only a part of what lies there.
        if (in_.accept(",") && in_.accept("!DIExpression") && in_.accept("(") && in_.accept(")") && in_.accept(","))
            function.declarations.push_back({place.name, variable, static_cast<NodeId>(number_in(in_.take()))});
    }
    in_.take_line();
}

void Reader::attribute_group() {
    const auto [first, last] = group_users_.equal_range(number_in(in_.take()));
    while (!in_.at_line_end()) {
        const std::string_view key = in_.take();
        if (!key.starts_with('"') || !in_.accept("=")) continue;
        const std::string text = name_in(in_.take());
        for (auto user = first; user != last; ++user) module_.functions[user->second].attributes[name_in(key)] = text;
    }
}

}  // namespace wb::compile::ir
