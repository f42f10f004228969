// What a build without whole programs says wherever it would run one.
#pragma once

#include "text/text.hpp"

namespace wb::program {

inline std::string why_absent() { return tr("Running host code needs Warpbook's desktop program."); }

}  // namespace wb::program
