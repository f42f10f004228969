// The cells that a typed list, a table or a picture gives a buffer.
#pragma once

#include "launch/data/buffer_text.hpp"
#include "launch/launch_config.hpp"
#include "trace/launch.hpp"

namespace wb::launch {

struct GivenCells {
    Dim3 extent;  // a picture's rows have a cell for each channel of each pixel
    Bytes bytes;
};

// `buffer` has data. Throws InputError.
GivenCells given_cells(const BufferText& buffer, Scalar type, const DataFiles& files);

}  // namespace wb::launch
