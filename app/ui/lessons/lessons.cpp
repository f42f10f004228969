#include "ui/lessons/lessons.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <utility>

#include "course/handout.hpp"
#include "ui/kit/layout.hpp"
#include "ui/lessons/contents.hpp"

namespace wb::ui {

void Lessons::open(const course::Pack& pack, const course::Lesson& lesson) {
    if (!view_) view_ = std::make_unique<LessonView>(backend_, user_data_, notices_);
    view_->open(pack, lesson);
}

void Lessons::open(const std::string& pack, const std::string& lesson) {
    if (!pack.empty()) read_remembered();
    const auto listed = std::ranges::find(packs_, pack, &course::Pack::name);
    const bool is_built_in = pack.empty() || (listed == packs_.end() && pack == course::built_in_pack().name);
    if (!is_built_in && listed == packs_.end())
        throw InputError(tr(
            "This link leads to a lesson of the pack “{}”. Drop your teacher's zip file on this window first.", pack));
    const course::Pack& holder = is_built_in ? course::built_in_pack() : *listed;
    const course::Lesson* found = holder.find(lesson);
    if (found == nullptr) throw InputError(tr("There is no lesson called “{}”.", lesson));
    if (view() == nullptr || view_->lesson() != found) open(holder, *found);
}

void Lessons::show_contents() {
    if (view_) view_->close();
}

// One that cannot be read now stays listed: it may be on a drive that is not plugged in.
void Lessons::read_remembered() {
    if (std::exchange(has_read_, true)) return;
    for (const std::string& folder : user_data_.settings.current().packs) try {
            packs_.push_back(course::read_pack(folder));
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
    show_contents();
    read_remembered();
    forget(pack.folder);
    user_data_.settings.change(
        [folder = pack.folder](storage::Settings& s) { s.packs.insert(s.packs.begin(), folder); });
    packs_.push_front(std::move(pack));
}

// Recording takes long, so the picker does not wait for it, and a notice says how it ended.
void Lessons::ask_for_handout(const course::Pack& pack) {
    const auto start = [this, pack](const std::filesystem::path& file, const tasks::OnDone& on_done) {
        const auto remarks = std::make_shared<std::vector<std::string>>();
        handouts_.submit([=] { *remarks = course::write_handout(pack, file, std::random_device()()); },
                         [this, file, remarks](const std::string& error) {
                             remarks->insert(remarks->begin(), error.empty() ? tr("Saved {}.", file.string()) : error);
                             notices_.add({fmt::format("{}", fmt::join(*remarks, "\n")), !error.empty()});
                         });
        on_done({});
    };
    const auto ask = [this, start, name = pack.folder.parent_path() / (pack.name + "-handout.zip")] {
        backend_.file_picker().ask_to_save({tr("Make the handout"), {".zip"}, name, start});
    };
    const auto program = std::ranges::find(pack.lessons, true, &course::Lesson::is_program);
    program == pack.lessons.end() ? ask() : trust_.when_trusted(*program, ask);
}

void Lessons::draw_teachers_card(const course::Pack& pack) {
    const Card card(theme().block, theme().panel);
    verbatim(tr("Teacher's copy"), kBold);
    note(
        tr("This pack holds the solutions. Give students the handout: one zip file that holds none, and still checks "
           "their answers."));
    if (writing()) return note(tr("Recording the results…"));
    if (pill(tr("Make the handout"), true)) ask_for_handout(pack);
}

void Lessons::update() {
    handouts_.update();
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
        if (pack.has_solutions()) draw_teachers_card(pack);
        if (link(tr("Take this pack off the list"), tr("Its files and your progress are kept."))) {
            unwanted = pack.folder;
            if (!pack.lessons.empty()) trust_.forget(pack.lessons.front());
        }
        ImGui::PopID();
        ImGui::Dummy(ems(0, 1));
    }
    trust_.draw();
    if (!unwanted.empty()) forget(unwanted);
    draw_pack(course::built_in_pack());
    const std::string label = tr("Open a teacher's pack");
    if (link(label, tr("Choose its zip file, or the pack.toml in its folder. You can also drop either on the window.")))
        files.ask_to_open({label, {".zip", ".toml"}, [this](const std::filesystem::path& file) { open_pack(file); }});
}

}  // namespace wb::ui
