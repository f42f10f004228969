#include "analysis/legality.hpp"

#include "analysis/formatting.hpp"
#include "text/text.hpp"
#include "trace/limits.hpp"

namespace wb::analysis {
namespace {

constexpr std::string_view kAxes = "xyz";

std::string broken_limit(const Shape& shape, uint64_t shared_bytes, uint32_t max_threads) {
    for (int axis = 0; axis < 3; ++axis) {
        if (shape.grid[axis] == 0)
            return tr("A grid needs at least 1 block along {}, and this one has 0.", kAxes[axis]);
        if (shape.block[axis] == 0)
            return tr("A block needs at least 1 thread along {}, and this one has 0.", kAxes[axis]);
    }
    const std::string threads = format_count(shape.block.count());
    if (shape.block.count() > kMaxBlockThreads)
        return tr("A block can have at most {} threads, and this one has {}.", format_count(kMaxBlockThreads), threads);
    if (shape.block.count() > max_threads)
        return tr("This kernel's __launch_bounds__ allow {} threads in a block, and this one has {}.",
                  format_count(max_threads), threads);
    for (int axis = 0; axis < 3; ++axis) {
        if (shape.block[axis] > kLargestBlock[axis])
            return tr("A block can have at most {} threads along {}, and this one has {}.",
                      format_count(kLargestBlock[axis]), kAxes[axis], format_count(shape.block[axis]));
        if (shape.grid[axis] > kLargestGrid[axis])
            return tr("A grid can have at most {} blocks along {}, and this one has {}.",
                      format_count(kLargestGrid[axis]), kAxes[axis], format_count(shape.grid[axis]));
    }
    if (shared_bytes > kMaxSharedBytes)
        return tr(
            "A block gets at most {} bytes of shared memory unless the program opts in to more, and this one asks for "
            "{}.",
            format_count(kMaxSharedBytes), format_count(shared_bytes));
    return {};
}

const char* opencl_error(const Shape& shape, uint32_t max_threads) {
    if (shape.grid.count() == 0) return "CL_INVALID_GLOBAL_WORK_SIZE";
    if (shape.block.count() == 0 || shape.block.count() > max_threads) return "CL_INVALID_WORK_GROUP_SIZE";
    if (shape.block.z > kLargestBlock.z) return "CL_INVALID_WORK_ITEM_SIZE";
    return "CL_OUT_OF_RESOURCES";
}

Shape with_block(const Shape& shape, Dim3 block) {
    Shape changed{.block = block};
    for (int axis = 0; axis < 3; ++axis)
        changed.grid[axis] = static_cast<uint32_t>(std::clamp<uint64_t>(
            (uint64_t{shape.grid[axis]} * shape.block[axis] + block[axis] - 1) / block[axis], 1, kLargestGrid[axis]));
    return changed;
}

// Shrinks the block from its outermost axis, and adds blocks to make up for it.
Shape nearest_legal(const Shape& shape, uint32_t max_threads) {
    Shape legal;
    uint32_t room = max_threads;
    for (int axis = 0; axis < 3; ++axis) {
        const uint64_t wanted = uint64_t{std::max(shape.grid[axis], 1U)} * std::max(shape.block[axis], 1U);
        const uint32_t block = legal.block[axis] =
            std::clamp(shape.block[axis], 1U, std::min(kLargestBlock[axis], room));
        legal.grid[axis] = static_cast<uint32_t>(std::min<uint64_t>((wanted + block - 1) / block, kLargestGrid[axis]));
        room /= block;
    }
    return legal;
}

}  // namespace

std::optional<IllegalLaunch> find_illegal(const Shape& shape, uint32_t shared_bytes, KernelLimits kernel) {
    if (kernel.required_block && *kernel.required_block != shape.block)
        return IllegalLaunch{
            tr("This kernel's reqd_work_group_size asks for a local size of {}.", to_text(*kernel.required_block)),
            with_block(shape, *kernel.required_block), 0, "CL_INVALID_WORK_GROUP_SIZE"};
    const uint32_t max_threads =
        kernel.max_threads != 0 ? std::min(kernel.max_threads, kMaxBlockThreads) : kMaxBlockThreads;
    std::string limit = broken_limit(shape, uint64_t{shared_bytes} + kernel.static_shared_bytes, max_threads);
    if (limit.empty()) return std::nullopt;
    const uint32_t room = kMaxSharedBytes - std::min(kernel.static_shared_bytes, kMaxSharedBytes);
    return IllegalLaunch{std::move(limit), nearest_legal(shape, max_threads), std::min(shared_bytes, room),
                         opencl_error(shape, max_threads)};
}

void require_within_limits(const Launch& launch) {
    const uint64_t blocks = launch.shape.grid.count();
    if (blocks > limits::kBlocks || blocks * launch.shape.block.count() > limits::kThreads)
        throw Unsupported(tr("A GPU accepts this launch, but Warpbook traces at most {} threads in {} blocks.",
                             format_count(limits::kThreads), format_count(limits::kBlocks)));
    const std::vector<BufferSpec> buffers = launch.buffers();
    if (std::cmp_greater(std::ranges::count(buffers, 0U, &BufferSpec::address), limits::kBuffers))
        throw Unsupported(tr("Warpbook traces at most {} buffers.", limits::kBuffers));
    uint64_t cells = 0;
    for (const BufferSpec& buffer : buffers)
        if (cells += buffer.cells(); cells > limits::kCells)
            throw Unsupported(
                tr("Warpbook traces at most {} cells, in all buffers together.", format_count(limits::kCells)));
}

}  // namespace wb::analysis
