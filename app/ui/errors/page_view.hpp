// One error page. Where its example can be built, the learner can edit it and run nvcc on it, or else clang.
#pragma once

#include "compile/compiler.hpp"
#include "course/pack.hpp"
#include "explain/explain.hpp"
#include "tasks/cached_query.hpp"
#include "ui/errors/text_buffer.hpp"

namespace wb::ui {

class PageView {
public:
    explicit PageView(const std::function<void()>& wake) : trials_(wake) {}

    // Returns a kernel that the learner wants to open in Explore.
    std::optional<compile::Source> draw(const explain::Page& page);
    const course::Lesson* lesson_to_open = nullptr;  // for the caller to take
    bool busy() const { return trials_.busy(); }
    void update() { trials_.update(); }

private:
    struct Attempt {
        const explain::Page* page = nullptr;
        std::string command, code;
        bool with_clang = false;  // in the place of the command
        bool operator==(const Attempt&) const = default;
    };
    struct Result {
        compile::CommandResult trial;
        explain::Explanation explanation;
    };

    tasks::QueryResult<Result> result();
    std::optional<compile::Source> draw_example();
    void draw_message(const tasks::QueryResult<Result>& tried) const;
    void draw_reason() const;

    const explain::Page* page_ = nullptr;
    std::map<const explain::Page*, TextBuffer> buffers_;  // kept, so that browsing loses no edit
    std::string command_;
    explain::Explanation recorded_;
    std::optional<Attempt> attempt_;
    tasks::CachedQuery<Attempt, Result> trials_;
};

}  // namespace wb::ui
