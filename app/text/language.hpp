// The language that `tr` translates into. It can change at any moment, on any thread.
#pragma once

#include <map>
#include <string>
#include <vector>
namespace wb {

struct Language {
    std::string code = "en", name = "English";
    std::string thousands = ",";
    // A count takes the plural form of the first of these patterns that its digits match, or else the one after them.
    std::vector<std::string> plural_rules;
    std::map<std::string, std::vector<std::string>, std::less<>> texts;  // by English wording; one for each form
};

const Language& current_language();
// `language` must last until the program ends.
void set_language(const Language& language);

}  // namespace wb
