// Every memory of a launch that the source has a name for, each as an array of cells.
#pragma once

#include "replay/replay.hpp"

namespace wb::replay {

struct Array {
    enum class Kind : uint8_t { Buffer, Constant, Device, Shared };

    Kind kind = Kind::Buffer;
    BufferSpec spec;      // with its contents before the launch
    uint32_t region = 0;  // as cpu::Region::index

    bool is_shared() const { return kind == Kind::Shared; }
    MemoryRef in(uint32_t block) const { return {spec.name, is_shared() ? std::optional(block) : std::nullopt}; }
};

// The buffers in argument order, the __constant__ and __device__ variables, and the shared arrays. No two have one
// name.
std::vector<Array> arrays_of(const ReplayInput& input, const std::stop_token& cancel = {});
// The same with no replay: a shared array whose declaration does not tell is then taken to hold ints.
std::vector<Array> declared_arrays(const ReplayInput& input);

// Throws InputError if there is none of that name.
size_t index_of_array(const std::vector<Array>& arrays, const std::string& name);

}  // namespace wb::replay
