// Work that no file of the user's holds yet, kept as it changes. Only the window that began a draft writes it.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "course/kept.hpp"

namespace wb::course {

class Draft {
public:
    Draft(std::filesystem::path folder, std::string_view extension, Notices& notices)
        : folder_(std::move(folder)), extension_(extension), notices_(notices) {}

    void keep(const std::filesystem::path& name, std::string text);
    bool save();   // false if some text, of this draft or a closed one, still cannot be written
    void close();  // the next text begins a new draft
    void drop();   // since its work has been saved
    std::vector<std::filesystem::path> others() const;  // the newest first

private:
    struct Work {
        std::string stem;
        std::filesystem::path file;  // empty until it has been written
        std::optional<std::string> unsaved;
    };
    bool write(Work& work);

    std::filesystem::path folder_;
    std::string extension_;
    Work open_;
    std::vector<Work> closed_;  // only those that wait to be written
    Notices& notices_;
};

}  // namespace wb::course
