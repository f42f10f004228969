// Reads types, lays them out as the nvptx64 target does, and keeps one of each.
#pragma once

#include <unordered_map>

#include "compile/llvm/lexer.hpp"
#include "compile/llvm/module.hpp"

namespace wb::compile::ir {

class Types {
public:
    // A struct may be used before the line of `text` that defines it.
    Types(std::string_view text, std::deque<Type>& store);

    static bool starts_with(std::string_view token);
    const Type* read(Lexer& in);
    const Type* spelled(const std::string& spelling);

private:
    Type read_struct(Lexer& in, bool packed);
    Type read_sequence(Lexer& in, Type::Kind kind);
    const Type* keep(Type type);

    std::deque<Type>& store_;
    std::unordered_map<std::string, const Type*> known_;
    std::unordered_map<std::string_view, std::string_view> definitions_;
};

}  // namespace wb::compile::ir
