// Launches and traces as cereal archives, for passing between Warpbook's own processes.
#pragma once

#include <cereal/types/array.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>

#include "trace/trace.hpp"

namespace wb {

// Both ends are the same build on the same machine, so plain data goes as it lies in memory.
template <class Archive, class T>
void raw_vector(Archive& archive, std::vector<T>& items) {
    uint64_t size = items.size();
    archive(size);
    items.resize(size);
    archive(cereal::binary_data(items.data(), size * sizeof(T)));
}

template <class Archive>
void shared_bytes(Archive& archive, std::shared_ptr<const Bytes>& bytes) {
    uint64_t size = bytes ? bytes->size() : 0;
    archive(size);
    if constexpr (Archive::is_loading::value) {
        Bytes loaded(size);
        archive(cereal::binary_data(loaded.data(), size));
        bytes = size != 0 ? std::make_shared<const Bytes>(std::move(loaded)) : nullptr;
    } else if (bytes) {
        archive(cereal::binary_data(bytes->data(), size));
    }
}

template <class Archive>
void serialize(Archive& a, Dim3& d) {
    a(d.x, d.y, d.z);
}
template <class Archive>
void serialize(Archive& a, Shape& s) {
    a(s.grid, s.block);
}
template <class Archive>
void serialize(Archive& a, BufferSpec& b) {
    a(b.name, b.type, b.extent, b.fill, b.constant, b.address, b.low, b.high);
    shared_bytes(a, b.contents);
    shared_bytes(a, b.defined);
}
template <class Archive>
void serialize(Archive& a, Launch& l) {
    a(l.shape, l.shared_bytes, l.arguments, l.symbols, l.seed, l.checks, l.stack_bytes, l.frame_bytes, l.textures,
      l.cooperative);
}
template <class Archive>
void serialize(Archive& a, Overrun& o) {
    a(o.count, o.lowest, o.highest);
}
template <class Archive>
void serialize(Archive& a, ThreadAccess& who) {
    a(who.thread, who.line, who.access);
}
template <class Archive>
void serialize(Archive& a, Fault& f) {
    a(f.kind, f.detail, f.actor, f.other, f.space, f.subject, f.buffer, f.offset, f.size, f.extent, f.count,
      f.within_warp, f.cause, f.dimensions, f.element_bytes);
}

template <class Archive>
void serialize(Archive& a, BufferTrace& b) {
    a(b.spec, b.writes, b.writer, b.time, b.contested, b.before, b.after);
    raw_vector(a, b.bytes);
}

template <class Archive>
void serialize(Archive& a, Trace& t) {
    a(t.shape, t.buffers, t.faults);
    raw_vector(a, t.blocks);
    raw_vector(a, t.warps);
    raw_vector(a, t.overwritten);
    raw_vector(a, t.strays);
}

}  // namespace wb
