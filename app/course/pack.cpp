#include "course/pack.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "platform/system.hpp"
#include "text/language.hpp"
#include "text/text.hpp"

namespace wb::course {
namespace {

namespace fs = std::filesystem;
using platform::TomlTable;

Title title_in(const TomlTable& table) { return {table.text("title"), table.text_map("translations")}; }

bool is_zip(const fs::path& place) { return extension_of(place.string()) == ".zip" && !fs::is_directory(place); }

// Names become those of files.
std::string plain(const TomlTable& table, std::string_view key, const std::string& name) {
    static const RE2 form(R"([\w\x80-\xFF][\w\x80-\xFF -]{0,160})", RE2::Latin1);
    if (!RE2::FullMatch(name, form))
        table.fail(key, tr("has '{}', but a name takes only letters, digits, spaces, - and _", name));
    return name;
}

}  // namespace

const std::string& Title::current() const {
    const auto found = translations.find(current_language().code);
    return found == translations.end() ? words : found->second;
}

bool Pack::has_solutions() const {
    return std::ranges::any_of(lessons, [](const Lesson& l) { return l.needs_code() && !l.is_handout; });
}

bool Pack::has_programs() const { return std::ranges::any_of(lessons, &Lesson::is_program); }

const Lesson* Pack::find(std::string_view lesson) const {
    const auto found = std::ranges::find(lessons, lesson, &Lesson::name);
    return found == lessons.end() ? nullptr : &*found;
}

const Pack* Pack::holder_of(std::string_view lesson) const {
    return find(lesson) != nullptr ? this : built_in_pack().find(lesson) != nullptr ? &built_in_pack() : nullptr;
}

const Lesson* Pack::about_error(std::string_view cause) const {
    const auto found =
        std::ranges::find_if(lessons, [&](const Lesson& l) { return std::ranges::count(l.errors, cause) != 0; });
    return found == lessons.end() ? nullptr : &*found;
}

const Chapter& Pack::chapter_of(const Lesson& lesson) const {
    const auto index = static_cast<size_t>(&lesson - lessons.data());
    return *std::ranges::find_if(chapters, [&](const Chapter& chapter) { return index < chapter.last; });
}

Pack read_pack(const fs::path& place) {
    const PackFiles files = is_zip(place) ? PackFiles(place) : PackFiles();
    const fs::path path = extension_of(place.string()) == ".toml" ? place : place / "pack.toml";
    const TomlTable file = files.toml(path, kPackFormat);
    file.allow_only({"format", "name", "title", "translations", "chapter"});
    Pack pack{plain(file, "name", file.text("name")), path.parent_path(), title_in(file)};
    for (const TomlTable& table : file.tables("chapter")) {
        table.allow_only({"title", "translations", "lessons"});
        Chapter chapter{title_in(table), pack.lessons.size()};
        for (const std::string& name : table.texts("lessons")) try {
                if (pack.find(name) != nullptr) table.fail("lessons", tr("lists {} a second time", name));
                if (!files.has(pack.folder / plain(table, "lessons", name) / "lesson.toml"))
                    table.fail("lessons", tr("lists {}, but no folder of that name has a lesson.toml", name));
                pack.lessons.push_back(read_lesson(pack.folder / name, pack.name, files));
            } catch (const InputError& error) {
                pack.faults.emplace_back(error.what());
            }
        chapter.last = pack.lessons.size();
        pack.chapters.push_back(std::move(chapter));
    }
    if (pack.lessons.empty() && pack.faults.empty()) file.fail("chapter", tr("is missing, or lists no lessons"));
    return pack;
}

const Pack& built_in_pack() {
    static const Pack pack = [] {
        Pack read = read_pack(platform::data_path("lessons"));
        for (Lesson& lesson : read.lessons) lesson.is_built_in = true;
        return read;
    }();
    return pack;
}

Lesson lesson_called(const std::string& name) {
    if (fs::exists(fs::path(name) / "lesson.toml")) return read_lesson(fs::canonical(name), {});
    if (const fs::path path = name; is_zip(path.parent_path()))
        return read_lesson(path, {}, PackFiles(path.parent_path()));
    if (const Lesson* lesson = built_in_pack().find(name)) return *lesson;
    throw InputError(
        tr("{} is neither a built-in lesson nor a folder with a lesson.toml. warpbook lessons lists them.", name));
}

}  // namespace wb::course
