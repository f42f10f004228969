// The Lessons tab: the contents of every pack, or one lesson.
#pragma once

#include <filesystem>
#include <list>
#include <memory>

#include "ui/lessons/lesson_view.hpp"

namespace wb::ui {

class Lessons {
public:
    Lessons(Shell& shell, course::Home& home) : shell_(shell), home_(home) {}

    void open(const course::Pack& pack, const course::Lesson& lesson);
    // Reads it afresh, and remembers it. Throws InputError.
    void open_pack(const std::filesystem::path& place);
    LessonView* view() const {
        return view_ && view_->lesson() != nullptr ? view_.get() : nullptr;
    }  // null at the contents

    void update();
    bool settled() const { return !view_ || view_->settled(); }
    void draw(const ImRect& box, FileDialog& files);

private:
    void read_remembered();
    void draw_pack(const course::Pack& pack);
    void forget(const std::filesystem::path& folder);

    Shell& shell_;
    course::Home& home_;
    std::list<course::Pack> packs_;  // teachers'
    bool has_read_ = false;
    std::unique_ptr<LessonView> view_;  // made when first needed; after the packs, which it refers to
};

}  // namespace wb::ui
