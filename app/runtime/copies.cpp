#include "runtime/copies.hpp"

namespace wb::runtime {
namespace {

// What was never written stays so on the device, and is worth a word when it reaches the host.
void follow_unwritten(ApiCall& call, const End& to, const End& from, const ByteSet& read, cudaExtent box) {
    if (to.on_host() || to.allocation->on_host()) {
        const ByteSet unwritten = from.allocation->unwritten_elements().within(read);
        call.unwritten = unwritten.size();
        call.first_unwritten = unwritten.extent().begin;
    } else if (box.height == 1 && box.depth == 1) {
        const ByteSet unwritten = from.allocation->unwritten().within(read);
        ByteSet moved;
        for (const ByteRange& range : unwritten.ranges())
            moved.append({range.begin - from.start() + to.start(), range.end - from.start() + to.start()});
        to.allocation->unset(moved);
        to.allocation->gaps_are_meant |= from.allocation->gaps_are_meant;
        to.allocation->element = std::max(to.allocation->element, from.allocation->element);
    }
}

bool looks_like_address(uint64_t at) {
    return platform::is_mapped(at) && platform::is_mapped(read_as<uint64_t>(platform::pointer_to(at)));
}

// NVIDIA's "API synchronization behavior" gives these rules. A copy to ordinary host memory waits even if it is called
// asynchronous. One from ordinary memory waits for earlier work, but may return with its own last part under way.
cudaError_t order_copy(Device& gpu, ApiCall& call, const End& to, const End& from, Queue queue,
                       StreamOrder::Uses uses) {
    const auto reaches_host = [](const End& end) { return end.allocation == nullptr || end.allocation->on_host(); };
    const StreamId stream = gpu.stream_of(call);
    const Clock before = gpu.order.clock_of(stream);
    Work work = gpu.work_of(call);
    const bool staged = work.staged = !queue && from.allocation == nullptr && !reaches_host(to);
    gpu.order.submit(std::move(work), std::move(uses));
    if (staged) return gpu.wait(before);
    const bool waits =
        queue ? to.allocation == nullptr || (to.on_host() && from.on_host()) : reaches_host(to) || reaches_host(from);
    return waits ? gpu.wait(gpu.order.clock_of(stream)) : cudaSuccess;
}

}  // namespace

ApiMisuse locate(Device& gpu, End& end, cudaExtent box, journal::MemoryLocation& place) {
    place = gpu.memory.place_of(end.address);
    end.allocation = gpu.memory.at(end.address);
    if (end.allocation == nullptr) {
        if (gpu.memory.freed_at(end.address) != nullptr) return ApiMisuse::Freed;
        return place.allocation != 0 ? ApiMisuse::TooLarge
               : end.address == 0    ? ApiMisuse::NotAllocated
                                     : ApiMisuse::None;
    }
    const size_t room = end.allocation->bytes - place.offset, last_row = end.offset_of(box.height - 1, box.depth - 1);
    const bool fits = box.height <= room && box.depth <= room && last_row <= room && box.width <= room - last_row;
    return fits ? ApiMisuse::None : ApiMisuse::TooLarge;
}

void each_row(cudaExtent box, const std::function<void(size_t, size_t)>& visit) {
    for (size_t slice = 0; slice < box.depth; ++slice)
        for (size_t row = 0; row < box.height; ++row) visit(row, slice);
}

// A GPU only asks that memory which the direction calls the device's is known to it, and works the rest out itself.
cudaError_t copy_box(Device& gpu, ApiCall& call, End to, End from, cudaExtent box, cudaMemcpyKind kind, Queue queue) {
    call.bytes = box.width * box.height * box.depth;
    if (!gpu.use_stream(queue.value_or(nullptr), call)) return cudaErrorInvalidResourceHandle;
    if (static_cast<unsigned>(kind) > cudaMemcpyDefault)
        return fail(call, ApiMisuse::Direction, cudaErrorInvalidMemcpyDirection);
    if (call.bytes == 0) return cudaSuccess;
    const ApiMisuse at_target = locate(gpu, to, box, call.to), at_source = locate(gpu, from, box, call.from);
    if (box.height > 1 && box.width > std::min(to.pitch, from.pitch))
        return fail(call, ApiMisuse::Pitch, cudaErrorInvalidPitchValue);
    call.blames_source = at_target == ApiMisuse::None;
    if (at_target != ApiMisuse::None || at_source != ApiMisuse::None)
        return fail(call, call.blames_source ? at_source : at_target);
    const bool bad_target =
        to.allocation == nullptr && (kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice);
    const bool bad_source =
        from.allocation == nullptr && (kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice);
    call.blames_source = !bad_target;
    if (bad_target || bad_source)
        return to.allocation == nullptr && from.allocation == nullptr
                   ? gpu.blame_host_address(call, (bad_target ? to : from).address, ApiMisuse::NotAllocated)
                   : fail(call, ApiMisuse::Direction);

    const ByteSet written = to.bytes_of(box), read = from.bytes_of(box);
    StreamOrder::Uses uses;
    if (from.allocation != nullptr) uses.emplace_back(from.allocation, Touched{.read = read});
    if (to.allocation != nullptr) uses.emplace_back(to.allocation, Touched{.written = written});
    if (order_copy(gpu, call, to, from, queue, std::move(uses)) != cudaSuccess) return gpu.sticky;
    if (to.allocation == from.allocation && to.address != from.address && !written.within(read).empty())
        call.misuse = ApiMisuse::Overlap;
    call.blames_source = to.allocation != nullptr;
    if (const End& host = call.blames_source ? from : to; host.allocation == nullptr && box.width > sizeof(void*))
        call.may_be_pointer = looks_like_address(host.address);
    each_row(box, [&](size_t row, size_t slice) {
        std::memmove(to.row_at(row, slice), from.row_at(row, slice), box.width);
    });
    if (to.allocation != nullptr) to.allocation->wrote(written);
    if (from.allocation != nullptr && plan().checks) follow_unwritten(call, to, from, read, box);
    return cudaSuccess;
}

}  // namespace wb::runtime
