// The learner's own log, and source if there is one, explained as they change.
#pragma once

#include "explain/explain.hpp"
#include "tasks/latest_job.hpp"
#include "ui/backend/file_picker.hpp"
#include "ui/errors/text_buffer.hpp"

namespace wb::ui {

class PasteView {
public:
    explicit PasteView(const std::function<void()>& wake) : explaining_(wake) {}

    static bool is_source(const std::filesystem::path& file);
    void open(const std::filesystem::path& file);  // as the source or as the log; throws InputError
    // Returns the cause of a page that the learner wants to read.
    std::string draw(const ImRect& box, FilePicker& files);
    bool busy() const { return explaining_.busy(); }
    void update();

    TextBuffer log{Editor::Kind::Plain}, source;

private:
    struct Result {
        std::string source;
        explain::Explanation explanation;
    };

    void explain_latest();
    void draw_inputs(FilePicker& files);
    std::string draw_result();

    std::optional<Result> result_;
    std::string error_;
    std::pair<uint64_t, uint64_t> explained_;  // the revisions of the log and the source
    std::string repaired_;                     // the source as repairs left it, of which the log no longer speaks
    tasks::LatestJob<Result> explaining_;
};

}  // namespace wb::ui
