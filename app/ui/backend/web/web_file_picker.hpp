// Files in a browser. One that the user picks is copied into the page's memory, and one that is saved is downloaded.
#pragma once

#include "ui/dialogs/file_dialog.hpp"

namespace wb::ui {

class WebFilePicker : public FilePicker {
public:
    void ask_to_open(OpenRequest request) override;
    void ask_to_save(SaveRequest request) override;
    void draw() override { drafts_.draw(); }

    void take_picked(const std::filesystem::path& file);

    std::string error_message;  // for the caller to take and show

private:
    FileDialog drafts_;  // which the browser's own dialog cannot see
    std::function<void(const std::filesystem::path&)> open_;
};

}  // namespace wb::ui
