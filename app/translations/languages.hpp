// The languages of assets/translations. docs/translations.md gives the format.
#pragma once

#include <string>
#include <vector>

#include "text/language.hpp"

namespace wb::translations {

std::vector<std::string> language_codes();  // English first
// English for a code that is not among them. Each is read when first asked for, and lasts.
const Language& language(const std::string& code);

}  // namespace wb::translations
