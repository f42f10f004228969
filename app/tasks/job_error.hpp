// How an exception crosses from a background job to the view that waits for the job: as a message for the user.
#pragma once

#include <functional>
#include <string>

namespace wb::tasks {

// Runs `job`. Returns the message of whatever it throws, which is never empty, or an empty string if it throws nothing.
std::string run_and_catch(const std::function<void()>& job);

}  // namespace wb::tasks
