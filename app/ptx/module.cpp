#include "ptx/module.hpp"

#include <cxxabi.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

namespace wb::ptx {

std::optional<Type> type_named(std::string_view name) {
    static const std::map<std::string_view, Type> types = {
        {"b8", {Kind::Bits, 1}},       {"b16", {Kind::Bits, 2}},     {"b32", {Kind::Bits, 4}},
        {"b64", {Kind::Bits, 8}},      {"u8", {Kind::Unsigned, 1}},  {"u16", {Kind::Unsigned, 2}},
        {"u32", {Kind::Unsigned, 4}},  {"u64", {Kind::Unsigned, 8}}, {"s8", {Kind::Signed, 1}},
        {"s16", {Kind::Signed, 2}},    {"s32", {Kind::Signed, 4}},   {"s64", {Kind::Signed, 8}},
        {"f16", {Kind::Float, 2}},     {"f32", {Kind::Float, 4}},    {"f64", {Kind::Float, 8}},
        {"f16x2", {Kind::Half2, 4}},   {"bf16", {Kind::BFloat, 2}},  {"bf16x2", {Kind::BFloat2, 4}},
        {"pred", {Kind::Predicate, 4}}};
    const auto found = types.find(name);
    return found == types.end() ? std::nullopt : std::optional(found->second);
}

bool Instruction::has(std::string_view modifier) const {
    return std::ranges::find(modifiers, modifier) != modifiers.end();
}

std::vector<Type> Instruction::types() const {
    std::vector<Type> found;
    for (const std::string& modifier : modifiers)
        if (const auto type = type_named(modifier)) found.push_back(*type);
    return found;
}

std::string Instruction::spelling() const {
    std::string whole = opcode;
    for (const std::string& modifier : modifiers) whole += "." + modifier;
    return whole;
}

const Function* Module::find(std::string_view name) const {
    const auto found = std::ranges::find(functions, name, &Function::name);
    return found == functions.end() ? nullptr : &*found;
}

std::string demangle(const std::string& name) {
    // With -rdc=true a static name follows its file's, whose length is given.
    if (constexpr std::string_view kStatic = "__nv_static_"; name.starts_with(kStatic)) {
        char* digits_end = nullptr;
        const size_t length = std::strtoul(&name[kStatic.size()], &digits_end, 10);
        if (const std::string_view rest = digits_end; length < rest.size() && length + 2 < rest.size())
            return demangle(std::string(rest.substr(length + 2)));
    }
    if (!name.starts_with("_Z")) return name;
    const std::unique_ptr<char, void (*)(void*)> plain(abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr),
                                                       std::free);
    return plain ? plain.get() : name;
}

std::string source_name(const std::string& name) {
    // The optimiser splits some variables, and numbers the parts after a dollar sign.
    const std::string plain = demangle(name.starts_with("_Z") ? name.substr(0, name.find("_$")) : name);
    return plain.substr(plain.rfind(':') + 1);
}

}  // namespace wb::ptx
