// Work that no file of the user's holds yet, written in the background as it changes. Only the window that began a
// draft writes it.
#pragma once

#include <filesystem>
#include <optional>

#include "storage/notices.hpp"
#include "tasks/job_queue.hpp"

namespace wb::storage {

class DraftFile {
public:
    // New drafts get the first of the extensions, and `others` lists those with any.
    DraftFile(std::filesystem::path folder, std::vector<std::string_view> extensions, tasks::JobQueue& writes,
              Notices& notices)
        : folder_(std::move(folder)), extensions_(std::move(extensions)), writes_(writes), notices_(notices) {}

    // `text` is called later and on another thread, since a long one takes a while to put together.
    void keep(const std::filesystem::path& name, std::function<std::string()> text);
    void keep(const std::filesystem::path& name, std::string text);

    // That draft has been opened here, so it is removed once this one has been written, or is dropped.
    void take_over(std::filesystem::path draft) { open_->earlier = std::move(draft); }
    void close();  // the next text begins a new draft
    void drop();   // since its work has been saved
    void save();   // starts to write all text that waits, of this draft or of a closed one
    bool saved() const { return !open_->unsaved && closed_saved(); }
    bool closed_saved() const { return closed_.empty(); }

    std::vector<std::filesystem::path> others() const;  // the newest first

private:
    struct Draft {
        std::string stem;
        std::filesystem::path file;  // empty until it has been written
        std::filesystem::path earlier;
        std::shared_ptr<const std::function<std::string()>> unsaved;
        bool writing = false, dropped = false;
    };
    using DraftPointer = std::shared_ptr<Draft>;

    void write(const DraftPointer& draft);
    void remove(const std::filesystem::path& file);

    std::filesystem::path folder_;
    std::vector<std::string_view> extensions_;
    tasks::JobQueue& writes_;
    Notices& notices_;
    DraftPointer open_ = std::make_shared<Draft>();
    std::vector<DraftPointer> closed_;  // only those that wait to be written
};

}  // namespace wb::storage
