// Asking the web page for what only JavaScript can do. Questions and answers are lists of byte strings, and
// web/page/services.js names all that can be asked.
#pragma once

#include <functional>
#include <stop_token>
#include <string>
#include <vector>

#include "platform/process.hpp"

namespace wb::platform {

// Its message is the page's own, in English.
struct PageError : ProcessError {
    using ProcessError::ProcessError;
};

// Waits for the answer, which comes through the window's thread, so that thread must not ask. Throws PageError or
// Cancelled.
std::vector<std::string> ask_page(const std::string& service, std::vector<std::string> question,
                                  const std::stop_token& cancel = {});
// From any thread. It does not wait.
void tell_page(std::string service, std::vector<std::string> message = {});

}  // namespace wb::platform
