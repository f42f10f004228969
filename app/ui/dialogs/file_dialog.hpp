// A file picker that is drawn inside the window. It stays open until the file has been opened or written, so that
// after an error the user can choose another.
#pragma once

#include "ui/backend/file_picker.hpp"

namespace wb::ui {

class FileDialog final : public FilePicker {
public:
    void ask_to_open(OpenRequest request) override;
    void ask_to_save(SaveRequest request) override;
    void draw() override;

private:
    enum class Phase : uint8_t { Closed, Choosing, Working, Done };

    void show(SaveRequest request, const std::filesystem::path& folder);
    void enter(const std::filesystem::path& folder);
    void choose(const std::filesystem::path& path);
    std::filesystem::path draw_choices();  // returns what was chosen in this frame

    SaveRequest request_;  // has no suggestion when a file is to be opened
    Phase phase_ = Phase::Closed;
    bool focus_name_ = false;
    std::filesystem::path folder_, to_replace_;
    std::vector<std::pair<bool, std::string>> entries_;  // is a file, and its name
    std::string name_, error_message_;
};

}  // namespace wb::ui
