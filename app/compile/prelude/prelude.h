// What nvcc gives a .cu file without any #include, written over clang's built-ins and PTX. See docs/prelude.md.
// This is parsed at every keystroke, so what has a header of its own in CUDA belongs in include/.
#pragma once
#pragma clang system_header

#include "core/keywords.h"
#include "core/vectors.h"
#include "core/variables.h"
#include "core/library.h"
#include "core/mathematics.h"
#include "core/float_intrinsics.h"
#include "core/integer_intrinsics.h"
#include "core/memory.h"
#include "core/atomics.h"
#include "core/warps.h"
#include "core/runtime.h"
