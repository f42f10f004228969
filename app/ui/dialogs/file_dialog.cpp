#include "ui/dialogs/file_dialog.hpp"

#include <algorithm>
#include <utility>

#include "platform/system.hpp"
#include "tasks/job_error.hpp"
#include "text/text.hpp"
#include "ui/kit/layout.hpp"

namespace wb::ui {

namespace fs = std::filesystem;

void FileDialog::ask_to_open(OpenRequest request) {
    const auto open = [act = std::move(request.open)](const fs::path& file, const tasks::OnDone& on_done) {
        on_done(tasks::run_and_catch([&] { act(file); }));
    };
    show({std::move(request.title), std::move(request.extensions), {}, open}, request.folder);
}

void FileDialog::ask_to_save(SaveRequest request) {
    const fs::path folder = request.suggestion.parent_path();
    show(std::move(request), folder);
}

void FileDialog::show(SaveRequest request, const fs::path& folder) {
    if (phase_ == Phase::Working) return;
    request_ = std::move(request);
    phase_ = Phase::Choosing;
    focus_name_ = true;
    std::error_code unknown;
    enter(!folder.empty() ? folder : folder_.empty() ? fs::current_path(unknown) : folder_);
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
        const bool wanted =
            request_.extensions.empty() || std::ranges::count(request_.extensions, extension_of(name)) != 0;
        if (!name.starts_with('.') && (!is_file || wanted)) entries_.emplace_back(is_file, name);
    }
    std::ranges::sort(entries_);
    error_message_ = error ? tr("Cannot list this folder: {}.", error.message()) : "";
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
        error_message_ = tr("{} exists already. Save again to replace it.", path.filename().string());
        return;
    }
    phase_ = Phase::Working;
    request_.save(path, [this](const std::string& error) {
        phase_ = error.empty() ? Phase::Done : Phase::Choosing;
        error_message_ = error;
    });
}

fs::path FileDialog::draw_choices() {
    const bool saving = !request_.suggestion.empty();
    fs::path chosen;
    if (pill(tr("Up"), false, tr("The folder that holds this one"))) chosen = "..";
    if (next_pill(tr("Home"))) chosen = platform::home_folder();
    ImGui::SameLine();
    row_label(shortened(folder_.string(), kSmall, available_width() - em(0.5)));
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    {
        const Pane list(
            folder_.c_str(),
            {corner, corner + ImVec2(available_width(), std::min(em(17), ImGui::GetIO().DisplaySize.y - em(15)))},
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
    const bool entered = text_field(tr("File name"), name_, available_width() - kBold.width(verb) - em(2.1), kBody,
                                    tr("A name or a path"))
                             .entered;
    focus_name_ = entered;
    ImGui::SameLine();
    if (button(verb) || entered) chosen = name_;
    if (!error_message_.empty()) verbatim(error_message_, kSmall, theme().problem);
    return chosen;
}

void FileDialog::draw() {
    bool open = phase_ != Phase::Closed;
    if (!begin_dialog(request_.title, open, em(34))) return;
    const fs::path chosen = draw_choices();
    // A write cannot be called off, so the dialog comes back to say how it ended.
    if (!open && phase_ != Phase::Working) phase_ = Phase::Closed;
    if (phase_ == Phase::Choosing && !chosen.empty()) choose(chosen);
    if (phase_ == Phase::Done) {
        phase_ = Phase::Closed;
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

}  // namespace wb::ui
