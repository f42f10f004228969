// The pieces of C that the CUDA and the OpenCL program share. A buffer `data` is `h_data` on the host.
#pragma once

#include <string>
#include <string_view>

#include "launch/launcher.hpp"

namespace wb::exporting {

std::string_view c_type(Scalar type);
std::string c_number(Scalar type, const std::byte* bytes);
std::string c_bytes(const Bytes& bytes);  // {1, 0, 255}
// One line, whatever `text` holds.
std::string c_comment(std::string_view text);

// With the files that it includes from its own folder in their places, so that the program needs nothing beside it.
std::string whole_source(const compile::Source& source);

// What the statements below need.
std::string host_helpers(const Launch& launch);
std::string c_size(const BufferSpec& spec);  // in bytes
std::string make_host_buffer(const BufferSpec& spec);
// Each buffer, after `copy_back(spec)` has brought it to the host.
std::string print_buffers(const launch::LaunchResult& result, std::string (*copy_back)(const BufferSpec&));

}  // namespace wb::exporting
