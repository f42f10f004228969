#include "ui/file_dialog.hpp"

#include <algorithm>
#include <utility>

#include "platform/system.hpp"
#include "text/text.hpp"
#include "trace/limits.hpp"
#include "ui/kit/layout.hpp"

namespace wb::ui {

namespace fs = std::filesystem;

void FileDialog::ask(Request request) {
    request_ = std::move(request);
    open_ = focus_name_ = true;
    std::error_code unknown;
    enter(!request_.folder.empty()                ? request_.folder
          : request_.suggestion.has_parent_path() ? request_.suggestion.parent_path()
          : folder_.empty()                       ? fs::current_path(unknown)
                                                  : folder_);
    name_ = request_.suggestion.filename();
}

void FileDialog::enter(const fs::path& folder) {
    std::error_code error;
    folder_ = fs::weakly_canonical(folder, error);
    entries_.clear();
    to_replace_.clear();
    for (fs::directory_iterator at(folder_, error); !error && at != fs::directory_iterator(); at.increment(error)) {
        const std::string name = at->path().filename();
        std::error_code broken_link;
        const bool is_file = !at->is_directory(broken_link);
        const bool wanted = request_.extensions.empty() ||
                            std::ranges::count(request_.extensions, at->path().extension().string()) != 0;
        if (!name.starts_with('.') && (!is_file || wanted)) entries_.emplace_back(is_file, name);
    }
    std::ranges::sort(entries_);
    complaint_ = error ? tr("Cannot list this folder: {}.", error.message()) : "";
}

void FileDialog::choose(const fs::path& typed) {
    fs::path path =
        typed.string().starts_with("~/") ? platform::home_folder() / typed.string().substr(2) : folder_ / typed;
    std::error_code missing;
    if (fs::is_directory(path, missing)) {
        if (typed == name_) name_ = request_.suggestion.filename();
        return enter(path);
    }
    const bool saving = !request_.suggestion.empty();
    if (saving && !path.has_extension()) path += request_.suggestion.extension();
    if (saving && fs::exists(path, missing) && std::exchange(to_replace_, path) != path) {
        complaint_ = tr("{} exists already. Save again to replace it.", path.filename().string());
        return;
    }
    try {
        request_.act(path);
        open_ = false;
        ImGui::CloseCurrentPopup();
    } catch (const InputError& error) {
        complaint_ = error.what();
    }
}

void FileDialog::draw() {
    if (!begin_dialog(request_.title, open_, em(34))) return;
    const bool saving = !request_.suggestion.empty();
    fs::path chosen;
    if (pill(tr("Up"), false, tr("The folder that holds this one"))) chosen = "..";
    if (next_pill(tr("Home"))) chosen = platform::home_folder();
    ImGui::SameLine();
    row_label(shortened(folder_.string(), kSmall, room() - em(0.5)));
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    {
        const Pane list(folder_.c_str(),
                        {corner, corner + ImVec2(room(), std::min(em(17), ImGui::GetIO().DisplaySize.y - em(15)))},
                        theme().well, Pane::Scroll::Yes, ems(0.4, 0.4));
        for (const auto& [is_file, name] : entries_) {
            if (!menu_row(name, is_file && name == name_, is_file ? "" : tr("folder"))) continue;
            if (is_file) name_ = name;
            if (!is_file || !saving) chosen = name;
        }
        if (entries_.empty()) note(tr("There are no such files here."));
    }
    const std::string verb = saving ? tr("Save here") : tr("Open it");
    if (std::exchange(focus_name_, false)) ImGui::SetKeyboardFocusHere();
    const bool entered =
        text_field(tr("File name"), name_, room() - kBold.width(verb) - em(2.1), kBody, tr("A name or a path")).entered;
    focus_name_ = entered;
    ImGui::SameLine();
    if (button(verb) || entered) chosen = name_;
    if (!complaint_.empty()) verbatim(complaint_, kSmall, theme().problem);
    if (!chosen.empty()) choose(chosen);
    ImGui::EndPopup();
}

}  // namespace wb::ui
