// Brings a CSV file or a picture into the launch, from the file picker or from a drop on the window.
#pragma once

#include "ui/explore/explore_context.hpp"

namespace wb::ui {

bool is_data_file(const std::filesystem::path& file);
// Gives it to the most likely input. Throws InputError, and then changes nothing.
void open_data_file(ExploreContext& state, const std::filesystem::path& file);

// For the parameter or variable called `name`.
void ask_for_table(ExploreContext& state, const std::string& name);
void ask_for_picture(ExploreContext& state, const std::string& name);

}  // namespace wb::ui
