// How the user chooses a file to open or to save to. The back end provides it. No call waits for the user.
#pragma once

#include <filesystem>
#include <vector>

#include "tasks/job_queue.hpp"

namespace wb::ui {

struct OpenRequest {
    std::string title;
    std::vector<std::string> extensions;                     // of the files to offer; all if empty
    std::function<void(const std::filesystem::path&)> open;  // may throw InputError, which the picker shows
    std::filesystem::path folder;                            // to start in; may be empty
};

struct SaveRequest {
    std::string title;
    std::vector<std::string> extensions;
    std::filesystem::path suggestion;
    // Starts to write the file, and reports once. The picker shows an error.
    std::function<void(const std::filesystem::path&, const tasks::OnDone&)> save;
};

class FilePicker {
public:
    virtual ~FilePicker() = default;

    virtual void ask_to_open(OpenRequest request) = 0;
    virtual void ask_to_save(SaveRequest request) = 0;
    virtual void draw() = 0;  // in every frame
};

}  // namespace wb::ui
