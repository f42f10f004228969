// What the Data panel remembers from one frame to the next.
#pragma once

#include "launch/launcher.hpp"

namespace wb::ui {

struct DataPanel {
    bool wants_opening = false;  // since a file has just been chosen or dropped
    bool shows_notation = false;
    std::weak_ptr<const launch::LaunchResult> checked;
    std::map<std::string, std::string> errors;  // of that launch, by the name of the argument
};

}  // namespace wb::ui
