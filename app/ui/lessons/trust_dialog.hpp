// A pack's whole programs run with the user's rights. So the user is asked before the first of them does, once for each
// pack that Warpbook did not come with.
#pragma once

#include "course/lesson.hpp"
#include "storage/user_data.hpp"

namespace wb::ui {

class TrustDialog {
public:
    explicit TrustDialog(storage::UserData& user_data) : settings_(user_data.programs) {}

    // `run` is called at once if the lesson's pack may run programs, and otherwise when the user allows that.
    void when_trusted(const course::Lesson& lesson, std::function<void()> run);
    void forget(const course::Lesson& lesson);
    void draw();

private:
    storage::StoredFile<storage::ProgramSettings>& settings_;
    std::filesystem::path pack_;
    std::function<void()> run_;
    bool open_ = false;
};

}  // namespace wb::ui
