// What the translator works out about a function before it writes any of it.
#pragma once

#include <span>
#include <unordered_map>

#include "compile/translate/symbols.hpp"

namespace wb::compile::backend {

class Facts {
public:
    // With `infers_spaces` false every pointer is generic, as under nvcc's -G.
    Facts(const ir::Function& function, const Symbols& symbols, bool infers_spaces);

    // The blocks that can be reached, each after those that it cannot be reached without.
    const std::vector<size_t>& order() const { return order_; }
    size_t block_labelled(const std::string& label) const { return blocks_.at(label); }
    size_t block_of(const ir::Instruction& in) const { return homes_.at(&in); }

    const ir::Instruction* definition_of(const ir::Value& value) const;
    std::span<const ir::Instruction* const> users_of(const std::string& name) const;

    // An alloca that is only ever read and written whole, so that registers can stand for it.
    bool is_plain_variable(const ir::Instruction& alloca) const;
    // Whether a pointer serves only for loads at fixed offsets.
    bool is_only_read(const std::string& name) const;

    // If the result is a vector, and one element is all that is taken from it.
    std::optional<size_t> only_element_used(const ir::Instruction& in) const;

    Space space_of(const ir::Value& pointer) const { return known_space(pointer).value_or(Space::Generic); }
    Space space_of(const std::string& name) const;

    // A pointer as another one and a number of bytes.
    std::pair<const ir::Value*, int64_t> base_and_offset(const ir::Value& pointer) const;

    // What the IR shows of the object of that size at a pointer, or null. The views take a cell's type from its
    // accesses.
    const ir::Type* type_at(const ir::Value& pointer, uint64_t bytes) const;

private:
    void find_order();
    void infer_spaces();
    std::optional<Space> known_space(const ir::Value& pointer) const;
    std::optional<Space> space_made_by(const ir::Instruction& in) const;

    const ir::Function& function_;
    const Symbols& symbols_;
    bool infers_spaces_;
    std::vector<size_t> order_;
    std::unordered_map<std::string_view, size_t> blocks_;
    std::unordered_map<const ir::Instruction*, size_t> homes_;
    std::unordered_map<std::string_view, const ir::Instruction*> definitions_;
    std::unordered_map<std::string_view, std::vector<const ir::Instruction*>> users_;
    std::unordered_map<std::string_view, Space> spaces_;
};

}  // namespace wb::compile::backend
