// A file that is saved as the user goes, and that other windows may be saving too.
//
// A change shows in `current` at once. In the background it is then made under a lock to what the file holds at that
// moment, and the file is replaced whole. A change that cannot be written is made again with the next. A damaged or
// newer file is left as it is, and NAME.2.toml is used instead.
#pragma once

#include <utility>

#include "platform/toml_table.hpp"
#include "storage/notices.hpp"
#include "storage/store.hpp"
#include "tasks/job_queue.hpp"
#include "trace/limits.hpp"

namespace wb::storage {

// Whether the user is told of a change that could not be written.
enum class OnFailure : uint8_t { Tell, KeepQuiet };

// `Value` has kFormat, a static `read(table)` that throws InputError, and `keys()`.
template <class Value>
class StoredFile {
public:
    // It is called again later and on another thread, so it must own all that it uses.
    using Edit = std::function<void(Value&)>;

    StoredFile(std::filesystem::path file, tasks::JobQueue& writes, Notices& notices,
               OnFailure on_failure = OnFailure::Tell)
        : file_(std::move(file)), writes_(writes), notices_(notices), on_failure_(on_failure) {
        Loaded loaded = load(file_);
        report_damage(loaded);
        value_ = std::move(loaded.value);
    }

    const Value& current() const { return value_; }
    bool saved() const { return unsaved_.empty(); }

    void change(Edit edit) {
        edit(value_);
        unsaved_.push_back(std::move(edit));
        save();
    }

    // Takes the place of whatever the file holds, and of the changes that wait.
    void replace(Value value) {
        unsaved_.resize(writing_);
        change([whole = std::move(value)](Value& kept) { kept = whole; });
    }

    // Starts to write the changes that the file lacks. Those that come during a write wait for its end.
    void save() {
        if (saved() || writing_ != 0) return;
        writing_ = unsaved_.size();
        const auto loaded = std::make_shared<Loaded>();
        writes_.submit(
            [file = file_, edits = unsaved_, loaded] { write(file, edits, *loaded); },
            [this, count = unsaved_.size(), loaded](const std::string& error) { end_write(count, *loaded, error); });
    }

private:
    struct Loaded {
        std::filesystem::path file;  // that is in use
        Value value;
        std::vector<std::string> damage;  // what is wrong with each file before it
    };

    static Loaded load(const std::filesystem::path& first) {
        Loaded loaded{first};
        for (int number = 2; store::exists(loaded.file); ++number) try {
                loaded.value =
                    Value::read(platform::TomlTable::parse(store::read(loaded.file), loaded.file, Value::kFormat));
                break;
            } catch (const InputError& error) {
                loaded.damage.emplace_back(error.what());
                loaded.file = std::filesystem::path(first).replace_extension(fmt::format("{}.toml", number));
            }
        return loaded;
    }

    static void write(const std::filesystem::path& file, const std::vector<Edit>& edits, Loaded& loaded) {
        store::with_lock(file.parent_path(), [&] {
            loaded = load(file);
            for (const Edit& edit : edits) edit(loaded.value);
            store::write(loaded.file, fmt::format("format = {}\n{}", Value::kFormat, loaded.value.keys()));
        });
    }

    void end_write(size_t edits, const Loaded& loaded, const std::string& error) {
        const bool changed_since = unsaved_.size() > edits;
        writing_ = 0;
        report_damage(loaded);
        if (error.empty()) {
            unsaved_.erase(unsaved_.begin(), unsaved_.begin() + static_cast<ptrdiff_t>(edits));
            value_ = loaded.value;
            for (const Edit& edit : unsaved_) edit(value_);
        } else if (on_failure_ == OnFailure::Tell) {
            notices_.add_unsaved(error);
        }
        if (changed_since) save();
    }

    void report_damage(const Loaded& loaded) {
        for (const std::string& error : loaded.damage)
            notices_.add(tr("{} That file is kept as it is, and a new one is used beside it.", error));
    }

    std::filesystem::path file_;
    tasks::JobQueue& writes_;
    Notices& notices_;
    OnFailure on_failure_;
    Value value_;
    std::vector<Edit> unsaved_;
    size_t writing_ = 0;  // how many of those are being written
};

}  // namespace wb::storage
