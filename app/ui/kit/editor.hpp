// Moved.
#pragma once

#include "ui/editor/editor.hpp"
