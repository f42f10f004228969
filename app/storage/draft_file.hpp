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
    DraftFile(std::filesystem::path folder, std::string_view extension, tasks::JobQueue& writes, Notices& notices)
        : folder_(std::move(folder)), extension_(extension), writes_(writes), notices_(notices) {}

    void keep(const std::filesystem::path& name, std::string text);
    void close();  // the next text begins a new draft
    void drop();   // since its work has been saved
    void save();   // starts to write all text that waits, of this draft or of a closed one
    bool saved() const { return !open_->unsaved && closed_.empty(); }

    std::vector<std::filesystem::path> others() const;  // the newest first

private:
    struct Draft {
        std::string stem;
        std::filesystem::path file;  // empty until it has been written
        std::optional<std::string> unsaved;
        bool writing = false, dropped = false;
    };
    using DraftPointer = std::shared_ptr<Draft>;

    void write(const DraftPointer& draft);
    void remove(const Draft& draft);

    std::filesystem::path folder_;
    std::string extension_;
    tasks::JobQueue& writes_;
    Notices& notices_;
    DraftPointer open_ = std::make_shared<Draft>();
    std::vector<DraftPointer> closed_;  // only those that wait to be written
};

}  // namespace wb::storage
