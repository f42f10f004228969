#include "platform/compress.hpp"

#include <miniz.h>

#include <new>

namespace wb::platform {

std::string compressed(std::string_view bytes) {
    mz_ulong size = mz_compressBound(bytes.size());
    std::string packed(size, '\0');
    if (mz_compress(reinterpret_cast<unsigned char*>(packed.data()), &size,
                    reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size()) != MZ_OK)
        throw std::bad_alloc();
    packed.resize(size);
    return packed;
}

Inflated inflated(std::string_view bytes, uint32_t max_bytes) {
    // The one byte more tells what is too large from what is cut off.
    std::string unpacked(size_t{max_bytes} + 1, '\0');
    mz_stream stream{};
    stream.next_in = reinterpret_cast<const unsigned char*>(bytes.data());
    stream.avail_in = static_cast<unsigned>(bytes.size());
    stream.next_out = reinterpret_cast<unsigned char*>(unpacked.data());
    stream.avail_out = static_cast<unsigned>(unpacked.size());
    if (mz_inflateInit(&stream) != MZ_OK) throw std::bad_alloc();
    const int status = mz_inflate(&stream, MZ_FINISH);
    mz_inflateEnd(&stream);
    if (stream.total_out > max_bytes) return {Inflated::Status::TooLarge};
    if (status != MZ_STREAM_END) return {Inflated::Status::Damaged};
    return {Inflated::Status::Whole, unpacked.substr(0, stream.total_out)};
}

}  // namespace wb::platform
