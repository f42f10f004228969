// The numbers of the DWARF standard that Warpbook reads or writes.
#pragma once

#include <cstdint>

namespace wb::ptx::dwarf {

enum class Tag : uint16_t {
    None = 0,
    Array = 0x01,
    Class = 0x02,
    Enumeration = 0x04,
    Parameter = 0x05,
    Block = 0x0b,
    Member = 0x0d,
    Pointer = 0x0f,
    Reference = 0x10,
    Unit = 0x11,
    Struct = 0x13,
    Typedef = 0x16,
    Union = 0x17,
    Inheritance = 0x1c,
    InlinedCall = 0x1d,
    Subrange = 0x21,
    Base = 0x24,
    Const = 0x26,
    Enumerator = 0x28,
    Function = 0x2e,
    Variable = 0x34,
    Volatile = 0x35,
    Restrict = 0x37,
    RvalueReference = 0x42,
    Highest = 0xffff,
};

enum class Attribute : uint16_t {
    None = 0,
    Location = 0x02,
    Name = 0x03,
    Bytes = 0x0b,
    BitsFromTop = 0x0c,
    Bits = 0x0d,
    Begin = 0x11,
    End = 0x12,
    Constant = 0x1c,
    UpperBound = 0x2f,
    Origin = 0x31,
    Count = 0x37,
    MemberOffset = 0x38,
    File = 0x3a,
    Line = 0x3b,
    Declaration = 0x3c,
    Encoding = 0x3e,
    Specification = 0x47,
    Type = 0x49,
    BitOffset = 0x6b,
    Vector = 0x2107,
};

enum class Form : uint8_t {
    Address = 0x01,
    Block2 = 0x03,
    Block4 = 0x04,
    Data2 = 0x05,
    Data4 = 0x06,
    Data8 = 0x07,
    String = 0x08,
    Block = 0x09,
    Block1 = 0x0a,
    Data1 = 0x0b,
    Flag = 0x0c,
    Signed = 0x0d,
    Unsigned = 0x0f,
    FarReference = 0x10,
    Reference4 = 0x13,
    SectionOffset = 0x17,
    Expression = 0x18,
    Present = 0x19,
};

enum class Encoding : uint8_t { Boolean = 2, Real = 4, Signed = 5, SignedChar = 6, Unsigned = 7 };

enum class Operation : uint8_t {
    Address = 0x03,
    Unsigned = 0x10,
    Signed = 0x11,
    Plus = 0x23,
    Zero = 0x30,
    ThirtyOne = 0x4f,
    Register = 0x90,  // its number is its name in the PTX, with the first letter in the highest byte
    Piece = 0x93,
    IsValue = 0x9f,
};

}  // namespace wb::ptx::dwarf
