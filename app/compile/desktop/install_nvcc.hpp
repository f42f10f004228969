// Gives a user of the package nvcc and its host compiler, in their cache.
#pragma once

#include <functional>
#include <stop_token>
#include <string>

namespace wb::compile {

// `on_line` gets each line of the installer's progress. Without it, the installer has the terminal. Afterwards
// Toolchain::find finds them. Throws platform::ProcessError if the installer fails, or is cancelled.
void install_nvcc(const std::function<void(const std::string&)>& on_line = {}, const std::stop_token& cancel = {});

}  // namespace wb::compile
