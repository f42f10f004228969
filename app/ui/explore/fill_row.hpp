// One buffer or array in the Data panel: a menu of fills, and beneath it the few fields that the chosen fill has.
#pragma once

#include "ui/explore/explore_context.hpp"

namespace wb::ui {

struct Fillable {
    std::string name;
    Scalar scalar = Scalar::Int;
    std::string inferred;  // in the notation; empty for a variable that keeps what the code gives it
    bool is_variable = false;
};

// From the cursor to the right edge, and then on whole lines.
void draw_fill(ExploreContext& state, const launch::LaunchResult& result, const Fillable& target);

// An empty field shows `inferred`, faintly. Returns the text once it has been changed and entered.
std::optional<std::string> entered_text(const std::string& control, const std::string& given, float width,
                                        const std::string& inferred = {});

}  // namespace wb::ui
