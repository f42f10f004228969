// Save and Save As, the same in Explore and in My program.
#pragma once

#include "ui/backend/file_picker.hpp"

namespace wb::ui {

// Without `ask`, the code goes straight to the suggested file and a failure goes to `error_message`, which must outlast
// the write. `then` is called after a success.
inline void save_code(FilePicker& files, SaveRequest request, bool ask, std::string& error_message,
                      const std::function<void()>& then) {
    request.save = [write = request.save, then](const std::filesystem::path& file, const tasks::OnDone& on_done) {
        write(file, [on_done, then](const std::string& error) {
            on_done(error);
            if (error.empty()) then();
        });
    };
    if (ask) return files.ask_to_save(std::move(request));
    request.save(request.suggestion, [&error_message](const std::string& error) {
        if (!error.empty()) error_message = error;
    });
}

}  // namespace wb::ui
