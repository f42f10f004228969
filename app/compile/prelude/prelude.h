// What nvcc gives a .cu file without any #include, written over clang's built-ins and PTX. See docs/prelude.md.
// This is parsed at every keystroke, so clang/prelude_parts.cpp leaves out the parts that a source cannot be using.
#pragma once
#pragma clang system_header

#include "core/keywords.h"
#include "core/constants.h"
#include "core/variables.h"
#include "core/library.h"

#ifndef __WB_NO_INTEGERS
#include <stdint.h>
#endif
#ifndef __WB_NO_VECTORS
#include "core/vectors.h"
#endif
#ifndef __WB_NO_EXTREMES
#include "core/extremes.h"
#endif
#ifndef __WB_NO_MATHEMATICS
#include "core/mathematics.h"
#endif
#ifndef __WB_NO_ATOMICS
#include "core/atomics.h"
#endif
#ifndef __WB_NO_WARPS
#include "core/warps.h"
#endif
#ifndef __WB_NO_FLOAT_INTRINSICS
#include "core/float_intrinsics.h"
#endif
#ifndef __WB_NO_INTEGER_INTRINSICS
#include "core/integer_intrinsics.h"
#endif
#ifndef __WB_NO_MEMORY
#include "core/memory.h"
#endif
#ifndef __WB_NO_TEXTURES
#include "core/textures.h"
#endif
#ifndef __WB_NO_SIMD
#include "core/simd_intrinsics.h"
#endif
#ifndef __WB_NO_HOST
#include "core/host_library.h"
#include "core/runtime.h"
#endif
#ifndef __WB_NO_STD
#include <algorithm>
#include <limits>
#endif
