// A file that is saved as the user goes, and that other windows may be saving too.
// Each change is made under a lock to what the file holds at that moment, and replaces the file whole. A change that
// cannot be written is made again with the next. A damaged or newer file is left as it is, and NAME.2.toml used
// instead.
#pragma once

#include <filesystem>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "platform/data_file.hpp"
#include "platform/system.hpp"
#include "text/text.hpp"
#include "trace/limits.hpp"

namespace wb::course {

// What the user should know about their stored files. Each is said once.
class Notices {
public:
    void add(const std::string& text) {
        if (said_.insert(text).second) unread.push_back(text);
    }
    void add_unsaved(const InputError& error) {
        add(tr("{} Your work is still in this window, and is saved as soon as that is possible.", error.what()));
    }

    std::vector<std::string> unread;

private:
    std::set<std::string> said_;
};

// `Value` has kFormat, a static `read(table)` that throws InputError, and `keys()`.
template <class Value>
class Kept {
public:
    Kept(std::filesystem::path file, Notices& notices) : file_(std::move(file)), notices_(notices) { load(); }

    const Value& now() const { return value_; }

    void change(std::function<void(Value&)> edit) {
        edit(value_);
        unsaved_.push_back(std::move(edit));
        save();
    }

    // False if there are changes that still cannot be written.
    bool save() {
        if (unsaved_.empty()) return true;
        try {
            const platform::FolderLock lock(file_.parent_path());
            const std::filesystem::path place = load();
            for (const auto& edit : unsaved_) edit(value_);
            platform::write_text(place, fmt::format("format = {}\n{}", Value::kFormat, value_.keys()));
            unsaved_.clear();
        } catch (const InputError& error) {
            notices_.add_unsaved(error);
        }
        return unsaved_.empty();
    }

private:
    // Returns the file that is in use.
    std::filesystem::path load() {
        for (int number = 1;; ++number) {
            std::filesystem::path place = file_;
            if (number > 1) place.replace_extension(fmt::format("{}.toml", number));
            try {
                std::error_code missing;
                value_ = std::filesystem::exists(place, missing)
                             ? Value::read(platform::DataTable::read(place, Value::kFormat))
                             : Value{};
                return place;
            } catch (const InputError& error) {
                notices_.add(tr("{} That file is kept as it is, and a new one is used beside it.", error.what()));
            }
        }
    }

    std::filesystem::path file_;
    Notices& notices_;
    Value value_;
    std::vector<std::function<void(Value&)>> unsaved_;
};

}  // namespace wb::course
