#include "ui/backend/web/web_file_picker.hpp"

#include "platform/system.hpp"
#include "platform/web/page.hpp"
#include "trace/limits.hpp"

namespace wb::ui {

void WebFilePicker::ask_to_open(OpenRequest request) {
    if (request.folder.string().starts_with(platform::home_folder().string()))
        return drafts_.ask_to_open(std::move(request));
    open_ = std::move(request.open);
    platform::tell_page("pickFile", request.extensions);
}

void WebFilePicker::take_picked(const std::filesystem::path& file) {
    try {
        open_(file);
    } catch (const InputError& error) {
        error_message = error.what();
    }
}

// The browser asks for the name and the place, if its user wants to be asked.
void WebFilePicker::ask_to_save(SaveRequest request) {
    const std::filesystem::path folder = "/downloads";
    std::filesystem::create_directories(folder);
    request.save(folder / request.suggestion.filename(), [this](const std::string& error) { error_message = error; });
}

}  // namespace wb::ui
