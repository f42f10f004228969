#include "ui/lessons/lessons.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "ui/kit/layout.hpp"
#include "ui/lessons/contents.hpp"

namespace wb::ui {

void Lessons::open(const course::Pack& pack, const course::Lesson& lesson) {
    if (!view_) view_ = std::make_unique<LessonView>(backend_, user_data_);
    view_->open(pack, lesson);
}

// One that cannot be read now stays listed: it may be on a drive that is not plugged in.
void Lessons::read_remembered() {
    if (std::exchange(has_read_, true)) return;
    for (const std::string& folder : user_data_.settings.current().packs) try {
            packs_.push_back(course::read_pack(std::filesystem::path(folder) / "pack.toml"));
        } catch (const InputError& error) {
            packs_.push_back({.folder = folder, .title = {folder}, .faults = {error.what()}});
        }
}

void Lessons::forget(const std::filesystem::path& folder) {
    packs_.remove_if([&](const course::Pack& pack) { return pack.folder == folder; });
    user_data_.settings.change([folder](storage::Settings& s) { std::erase(s.packs, folder.string()); });
}

void Lessons::open_pack(const std::filesystem::path& place) {
    course::Pack pack = course::read_pack(std::filesystem::absolute(place).lexically_normal());
    if (view_) view_->close();
    read_remembered();
    forget(pack.folder);
    user_data_.settings.change(
        [folder = pack.folder](storage::Settings& s) { s.packs.insert(s.packs.begin(), folder); });
    packs_.push_front(std::move(pack));
}

void Lessons::update() {
    if (view_) view_->update();
}

void Lessons::draw_pack(const course::Pack& pack) {
    ImGui::PushID(&pack);
    if (const course::Lesson* wanted = draw_contents(pack, user_data_)) open(pack, *wanted);
    ImGui::PopID();
}

void Lessons::draw(const ImRect& box, FilePicker& files) {
    if (view() != nullptr) return view_->draw(box);
    read_remembered();
    const Pane pane("contents", box, theme().background, Pane::Scroll::Yes,
                    {std::max(em(1.6), std::round((box.GetWidth() - em(84)) / 2)), em(1)});
    std::filesystem::path unwanted;
    for (const course::Pack& pack : packs_) {
        draw_pack(pack);
        ImGui::PushID(&pack);
        if (link(tr("Take this pack off the list"), tr("Its files and your progress are kept.")))
            unwanted = pack.folder;
        ImGui::PopID();
        ImGui::Dummy(ems(0, 1));
    }
    if (!unwanted.empty()) forget(unwanted);
    draw_pack(course::built_in_pack());
    const std::string label = tr("Open a teacher's pack");
    if (link(label, tr("Choose the pack.toml in its folder, or drop the folder on the window.")))
        files.ask_to_open({label, {".toml"}, [this](const std::filesystem::path& file) { open_pack(file); }});
}

}  // namespace wb::ui
