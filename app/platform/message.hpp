// A value as bytes, for another of Warpbook's own programs to read.
#pragma once

#include <cereal/archives/binary.hpp>
#include <sstream>
#include <string>

namespace wb::platform {

template <class T>
std::string to_message(const T& value) {
    std::ostringstream out;
    cereal::BinaryOutputArchive{out}(value);
    return std::move(out).str();
}

template <class T>
T from_message(std::string message) {
    std::istringstream in(std::move(message));
    T value;
    cereal::BinaryInputArchive{in}(value);
    return value;
}

}  // namespace wb::platform
