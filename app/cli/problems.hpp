// Explained compiler messages, for people and as JSON. `explain` and `trace` print them alike.
#pragma once

#include <nlohmann/json.hpp>

#include "explain/explain.hpp"

namespace wb::cli {

using Json = nlohmann::ordered_json;

// Adds "problems" and "unrecognised".
void add_problems(Json& report, const explain::Explanation& explanation, std::string_view source);
// `source` may be empty.
void print_problems(const explain::Explanation& explanation, std::string_view source, std::FILE* to = stdout);

// Where a text was cut short inside a character, that piece is left out.
std::string json_text(const Json& value);

}  // namespace wb::cli
