// A pack of lessons in chapters: Warpbook's own course, a teacher's folder, or a handout.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "course/lesson.hpp"

namespace wb::course {

inline constexpr int kPackFormat = 1;

struct Title {
    std::string words;
    std::map<std::string, std::string> translations;

    const std::string& current() const;  // in the language of the moment, if there is one
};

struct Chapter {
    Title title;
    size_t first = 0, last = 0;  // in the pack's lessons; exclusive
};

struct Pack {
    std::string name;              // lasting, since progress is stored by it
    std::filesystem::path folder;  // or the zip file
    Title title;
    std::vector<Chapter> chapters;
    std::vector<Lesson> lessons;
    std::vector<std::string> faults;  // of the lessons that could not be read, each with its file and line

    bool has_solutions() const;  // which makes it the teacher's copy
    bool has_programs() const;   // whose host code would run on this computer
    const Lesson* find(std::string_view lesson) const;
    const Pack* holder_of(std::string_view lesson) const;  // for a link: this pack, or else the built-in one
    const Lesson* about_error(std::string_view cause) const;
    const Chapter& chapter_of(const Lesson& lesson) const;
};

// `place` is the folder, its pack.toml or a zip file. Throws InputError if that file is at fault.
Pack read_pack(const std::filesystem::path& place);
const Pack& built_in_pack();
// The name of a built-in lesson, or the folder of any, which may lie in a zip file. Throws InputError.
Lesson lesson_called(const std::string& name);

}  // namespace wb::course
