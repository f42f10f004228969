// WebGL 2, which Emscripten offers as OpenGL ES 3.
#pragma once

#include <GLES3/gl3.h>
