// From the bytes of a variable to its value and its text.
#pragma once

#include "engine/cpu/warp.hpp"
#include "replay/variable_map.hpp"
#include "replay/variables.hpp"

namespace wb::replay {

// What a thread holds, or can reach, at one moment.
struct HeldBytes {
    std::span<const std::byte> bytes;
    std::span<const uint8_t> written;  // a flag for each byte; empty if all have been
};

class VariableReader {
public:
    VariableReader(const VariableMap& map, const cpu::Warp& warp, unsigned lane)
        : map_(map), warp_(warp), lane_(lane) {}

    Variable read(ptx::TypeId type, const HeldBytes& from) const;
    HeldBytes at(uint64_t address) const;  // from there to the end of that memory

private:
    void fill(Variable& made, ptx::TypeId type, const HeldBytes& from, uint64_t offset, int depth) const;
    void add_members(Variable& made, const ptx::SourceType& type, const HeldBytes& from, uint64_t offset,
                     int depth) const;
    void give_number(Variable& made, const ptx::SourceType& type, uint64_t bits, uint32_t width) const;
    std::string pointer_text(uint64_t address, ptx::TypeId target) const;
    std::string local_text(const cpu::Frame& frame, int64_t offset) const;

    const VariableMap& map_;
    const cpu::Warp& warp_;
    unsigned lane_;
    mutable size_t elements_left_ = 0;
};

bool is_in_frame(const ptx::Location& place);

}  // namespace wb::replay
