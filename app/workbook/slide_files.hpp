// The key `files` of a slide: the tables and pictures that its arguments name, whole.
#pragma once

#include "launch/launch_config.hpp"
#include "platform/toml_table.hpp"

namespace wb::workbook {

// Adds to those that `config` has, and then keeps only those that its arguments name.
void read_files(const platform::TomlTable& slide, launch::LaunchConfig& config);
std::string files_keys(const launch::LaunchConfig& config);

}  // namespace wb::workbook
