// The program that is open in the window, and its latest run. No ImGui.
// Host code runs with the user's rights, so nothing but `start` ever runs it.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "program/findings.hpp"
#include "program/run.hpp"
#include "workbook/file_watch.hpp"
#include "workbook/history.hpp"

namespace wb::program {

class Session {
public:
    // Starts with the program that Warpbook comes with. `wake` is called, from any thread, when there is news.
    explicit Session(std::function<void()> wake);

    std::string options;  // more source files, and nvcc's options
    std::string arguments, input;
    bool checks = true;

    const std::filesystem::path& path() const { return path_; }  // only a name, if the code has no file
    bool has_file() const { return path_.has_parent_path(); }
    const std::string& code() const { return history.now(); }
    bool modified() const { return code() != saved_; }
    workbook::History<std::string> history{{}};

    void open(SourceFile source);                   // and forgets the run
    void save_as(const std::filesystem::path& to);  // throws InputError
    void discard_changes() { history.set(saved_); }
    void update();  // takes in the file, if another program has changed it

    void start(uint32_t keep_launch = 0);  // throws InputError for bad options
    void stop() { thread_.request_stop(); }
    bool busy() const;
    const Run* run() const { return run_.get(); }  // null before the first; lock it to read its record
    const std::vector<Finding>& findings();        // with the run locked

private:
    std::function<void()> wake_;
    std::filesystem::path path_;
    std::string saved_;
    std::optional<workbook::FileWatch> watch_;
    std::vector<Finding> findings_;
    std::pair<uint64_t, const Language*> worded_{};
    std::unique_ptr<Run> run_;
    std::jthread thread_;  // last, so that it is stopped and joined while the run is still there
};

}  // namespace wb::program
