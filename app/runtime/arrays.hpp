// What the calls for CUDA arrays and for texture objects share.
#pragma once

#include "runtime/device.hpp"

namespace wb::runtime {

// Nothing for a format that no texture has. Ends the program for one that Warpbook lacks.
std::optional<TexelFormat> format_of(const cudaChannelFormatDesc& channels);

// Null if the handle is no live array's, and then `call` says why.
const Array* find_array(Device& gpu, ApiCall& call, cudaArray_const_t handle);

}  // namespace wb::runtime
