// A launch from a whole program has pointers inside its parameters, buffers and variables. On the GPU its buffers lie
// elsewhere, so every aligned word that points into one of them is moved there, and back again afterwards.
#pragma once

#include "trace/trace.hpp"

namespace wb::gpu {

class Relocation {
public:
    // On the GPU, buffer i starts at first_buffer + (i << spacing_shift).
    Relocation(const Launch& launch, uint64_t first_buffer, uint32_t spacing_shift);

    void to_device(Launch& launch) const;
    void from_device(Trace& trace) const;

private:
    struct Move {
        uint64_t from = 0, to = 0, bytes = 0;
    };
    static void apply(std::span<const Move> moves, Bytes& bytes);

    std::vector<BufferSpec> specs_;
    std::vector<Move> there_, back_;
};

}  // namespace wb::gpu
