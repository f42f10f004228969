// DWARF as PTX carries it: sections of bytes in which names stand for addresses, and the tree of entries in them.
// Whatever is malformed throws Unsupported.
#pragma once

#include <map>
#include <set>

#include "ptx/debug_info.hpp"
#include "ptx/dwarf_codes.hpp"
#include "ptx/module.hpp"

namespace wb::ptx::dwarf {

struct Section {
    std::vector<uint8_t> bytes;                // where a name stands, they hold what is added to it
    std::map<size_t, std::string_view> names;  // by offset

    explicit Section(std::string_view text);  // between its braces
};

class Cursor {
public:
    Cursor(const Section& section, uint64_t at, uint64_t end = UINT64_MAX);

    bool done() const { return at_ == end_; }
    size_t at() const { return at_; }
    size_t left() const { return end_ - at_; }
    std::string_view name() const;  // that stands here, if any

    uint64_t fixed(size_t bytes);
    uint64_t variable(bool is_signed = false);  // LEB128
    std::string text();
    Cursor block(uint64_t bytes);

private:
    const Section* section_;
    size_t at_, end_;
};

struct Value {
    uint64_t number = 0;          // a reference is an offset in the section
    std::string text;             // a string, or the name that stands for an address
    std::optional<Cursor> block;  // an expression, or the bytes of a constant
};

struct Entry {
    Tag tag{};
    std::map<Attribute, Value> values;
    std::vector<uint64_t> children;
};
using Entries = std::map<uint64_t, Entry>;  // by offset

Entries read_entries(const Section& info, const Section& abbreviations);
Location read_location(Cursor expression);

// Null if the sections cannot be read. The kernel runs all the same.
std::shared_ptr<const DebugInfo> read_debug_info(const Module& module,
                                                 const std::map<std::string_view, std::string_view>& sections,
                                                 const std::set<uint64_t>& own_files);

}  // namespace wb::ptx::dwarf
