// OpenGL 3.2, through glad.
#pragma once

#include <glad/glad.h>
