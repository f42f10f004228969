#include "program/session.hpp"

#include <thread>
#include <utility>

namespace wb::program {

Session::Session(std::function<void()> wake) : wake_(std::move(wake)) { open(first_program()); }

void Session::open(SourceFile source) {
    thread_ = {};
    run_.reset();
    path_ = std::move(source.path);
    history = workbook::History(saved_ = std::move(source.text));
    options = arguments = input = {};
    watch_.reset();
    if (has_file()) watch_.emplace(path_, wake_);
}

void Session::save_as(const std::filesystem::path& to) {
    platform::write_text(to, code());
    saved_ = code();
    watch_.emplace(path_ = std::filesystem::absolute(to), wake_);
}

void Session::update() {
    if (const auto text = watch_ ? watch_->take_change(saved_) : std::nullopt) history.set(*text);
}

void Session::start(uint32_t keep_launch) {
    Request request{.sources = {{path_, code()}}, .checks = checks};
    add_words(request, words_of(options), path_.parent_path());
    if (!arguments.empty()) request.arguments = words_of(arguments);
    const Surroundings surroundings{.input = input.empty() || input.ends_with('\n') ? input : input + "\n",
                                    .folder = path_.parent_path(),
                                    .keep_bytes = kKeptBytes,
                                    .keep_launch = keep_launch,
                                    .changed = wake_};
    thread_ = {};
    run_ = std::make_unique<Run>();
    worded_ = {};
    thread_ = std::jthread([run = run_.get(), request, surroundings](const std::stop_token& cancel) {
        run->perform(request, surroundings, cancel);
    });
}

bool Session::busy() const {
    if (!run_) return false;
    const std::scoped_lock lock(run_->mutex);
    return !run_->record.over();
}

const std::vector<Finding>& Session::findings() {
    const std::pair now(run_->record.revision, &spoken());
    if (std::exchange(worded_, now) != now) findings_ = findings_of(run_->record);
    return findings_;
}

}  // namespace wb::program
