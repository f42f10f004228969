// How launches, threads and values are spelled for people.
#pragma once

#include <string>

#include "text/text.hpp"
#include "trace/trace.hpp"

namespace wb::analysis {

// "7", or "(3,1)": only as many coordinates as the extent has.
template <class Tag>
std::string spell(Index3<Tag> index, Dim3 extent) {
    if (extent.rank() == 1) return std::to_string(index.x);
    return extent.rank() == 2 ? fmt::format("({},{})", index.x, index.y)
                              : fmt::format("({},{},{})", index.x, index.y, index.z);
}

// "4 × 3"
inline std::string spell(Dim3 extent) {
    std::string text = grouped(extent.x);
    for (int axis = 1; axis < extent.rank(); ++axis) text += " × " + grouped(extent[axis]);
    return text;
}

// "dim3(4,3)", as it would stand between <<< and >>>.
inline std::string spell_in_code(Dim3 extent) {
    return (extent.rank() == 1 ? "" : "dim3") + spell(CellIndex{extent.x, extent.y, extent.z}, extent);
}

inline std::string spell_thread(const Shape& shape, ThreadNumber thread, bool opens_sentence = false) {
    const ThreadPlace place = shape.place(thread);
    const std::string block = spell(place.block, shape.grid), own = spell(place.thread, shape.block);
    return opens_sentence ? tr("Block {} thread {}", block, own) : tr("block {} thread {}", block, own);
}

inline std::string spell_value(Scalar type, const std::byte* bytes) {
    return visit_scalar(type, [&]<class T>(T) {
        if constexpr (std::is_floating_point_v<T>)
            return fmt::format("{:.6g}", read_as<T>(bytes));
        else
            return std::to_string(read_as<T>(bytes));
    });
}

inline std::string spell_value(const BufferTrace& buffer, size_t cell) {
    return spell_value(buffer.spec.type, &buffer.bytes[cell * size_of(buffer.spec.type)]);
}

}  // namespace wb::analysis
