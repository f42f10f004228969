// CUDA and OpenCL name the same things differently. Wording is written once, in CUDA's words. While a thread speaks of
// an OpenCL kernel, `tr` first rewords the English, and that becomes the key of a translation of its own: other
// languages need whole sentences, since their words for block and work-group need not share a gender.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace wb {

enum class Dialect : uint8_t { Cuda, OpenCl };

Dialect dialect();  // of this thread
inline bool dialect_is_opencl() { return dialect() == Dialect::OpenCl; }

// Sets this thread's dialect for as long as it lives.
class DialectScope {
public:
    explicit DialectScope(Dialect chosen);
    ~DialectScope();
    DialectScope(const DialectScope&) = delete;
    DialectScope& operator=(const DialectScope&) = delete;

private:
    Dialect before_;
};

// "Two threads write one cell" gives "Two work-items write one cell".
std::string in_opencl_words(std::string_view english);

}  // namespace wb
