// What a -G build says of the source: its types, its scopes, and where each variable is kept.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace wb::ptx {

// A pointer that is named so, and then as a __shared__ variable is, stands for that variable.
inline constexpr std::string_view kSharedTypePrefix = "__warpbook_type_of_";

using TypeId = uint32_t;  // 0 is void, which also stands for whatever could not be read

struct SourceType {
    enum class Kind : uint8_t { Void, Signed, Unsigned, Boolean, Real, BFloat, Pointer, Reference, Array, Struct };
    struct Member {
        std::string name;  // empty for a base class
        TypeId type = 0;
        uint64_t bit_offset = 0;
        uint32_t bits = 0;  // of a bit field
    };

    std::string name = "void";
    TypeId plain = 0;  // this type without typedefs and qualifiers. Only there are the fields below filled in
    Kind kind = Kind::Void;
    uint64_t bytes = 0;
    TypeId element = 0;  // of an array, or what is pointed to
    uint64_t count = 0;  // of an array; 0 if the source leaves it open
    std::vector<Member> members;
    std::map<int64_t, std::string> enumerators;
};

struct Location {
    enum class Kind : uint8_t { Unknown, Registers, Memory, Constant };
    struct Piece {
        std::string name;  // of a register
        uint32_t offset = 0, bytes = 8;
    };

    Kind kind = Kind::Unknown;
    std::vector<Piece> pieces;
    std::string symbol;  // a variable of the PTX
    uint64_t value = 0;  // the constant, or the offset from the symbol
};

// Instructions are given by their indices in the function's body.
struct SourceScope {
    uint32_t parent = 0;  // always an earlier scope, but for the first, which is the whole function
    size_t begin = 0, end = 0;
    std::string function;  // empty for a block; otherwise the scope is that function, or a call of it that was inlined
};

struct SourceVariable {
    struct Move {
        size_t before = 0;  // the instruction
        Location to;
    };

    std::string name;
    TypeId type = 0;
    uint32_t line = 0, scope = 0;
    bool is_parameter = false;
    Location home;            // if it has only one
    std::vector<Move> moves;  // otherwise
};

struct SourceFunction {
    std::vector<SourceScope> scopes;
    std::vector<SourceVariable> variables;  // only those of the learner's file
};

struct DebugInfo {
    std::vector<SourceType> types{1};
    std::map<std::string, SourceFunction> functions;  // by their names in the PTX
    std::map<std::string, TypeId> symbols;            // of the __shared__, __constant__ and __device__ variables

    const SourceType& plain(TypeId type) const { return types[types[type].plain]; }
};

}  // namespace wb::ptx
