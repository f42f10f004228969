// The names that the word at the cursor may be the start of: the file's own and the language's.
#pragma once

#include <vector>

#include "text/dialect.hpp"
#include "ui/editor/document.hpp"

namespace wb::ui {

struct Completions {
    TextSpan word;                   // what a name would take the place of
    std::vector<std::string> names;  // the likeliest first
};

// Unasked, it offers nothing where the word may well be finished, or is a new name.
enum class Offer : uint8_t { Asked, Unasked };

// `code` is from `code_only`. Capitals and leading underscores need not be typed: "sync" finds __syncthreads.
Completions completions_at(std::string_view code, size_t cursor, Dialect dialect, Offer offer);

}  // namespace wb::ui
