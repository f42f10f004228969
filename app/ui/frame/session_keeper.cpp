#include "ui/frame/session_keeper.hpp"

#include <utility>

#include "ui/frame/in_browser.hpp"
#include "ui/frame/stored_launch.hpp"

namespace wb::ui {
namespace {

std::optional<compile::Source> source_if_there(const std::filesystem::path& file) try {
    return file.empty() ? std::nullopt : std::optional(launch::read_source(file));
} catch (const InputError&) {
    return std::nullopt;
}

launch::LaunchConfig without_code(launch::LaunchConfig config) {
    config.source.text.clear();
    return config;
}

// A browser tells nothing of a file but its name.
std::string key_of_file(const Backend& backend, const std::filesystem::path& file) {
    return in_browser(backend) ? file.filename() : file.lexically_normal();
}

}  // namespace

SessionKeeper::SessionKeeper(storage::UserData& user_data, Backend& backend, workbook::ExploreState& state)
    : user_data_(user_data), backend_(backend), state_(state), pause_([&backend] { backend.wake(); }) {
    state.book.recall = std::bind_front(&SessionKeeper::recall, this);
}

void SessionKeeper::keep(storage::Session session) {
    constexpr std::chrono::milliseconds kMoment{500};
    if (pause_.take()) flush();
    const workbook::Workbook& book = state_.book;
    session.file = book.file();
    session.unsaved_code = book.modified();
    session.unsaved_list = state_.has_unsaved_list();
    session.wide_code = state_.wide_code;
    // The digest is made only when it is needed, since a frame has no time for a long file's.
    const bool same_file = shown_ && shown_->session.file == session.file;
    if (session.unsaved_code && !session.file.empty())
        session.on_disk = same_file && shown_->session.unsaved_code && !book.has_conflict()
                              ? shown_->session.on_disk
                              : storage::digest_of(book.on_disk());
    Shown now{std::move(session), {state_.snapshot(), state_.list}, book.origin()};
    if (now == shown_) return;
    if (!same_file) {
        flush();
        note_opened(book.file());
    }
    if (shown_ && shown_->session.program != now.session.program) note_opened(now.session.program);
    launch_changed_ |= shown_ &&
                       (now.origin != shown_->origin || now.contents.open.config != shown_->contents.open.config) &&
                       (same_file || now.origin.kind != launch::LaunchOrigin::Kind::Remembered);
    // A window that is only looked at writes nothing.
    waiting_ = std::exchange(shown_, std::move(now)).has_value();
    if (waiting_ && !pause_.busy())
        pause_.submit([=](const std::stop_token& cancel) { return tasks::pause(kMoment, cancel); });
}

void SessionKeeper::flush() {
    if (!std::exchange(waiting_, false)) return;
    storage::Session session = shown_->session;
    session.launch = stored_launch(shown_->contents, shown_->origin);
    session.folder = shown_->contents.open.config.source.folder;
    user_data_.session.replace(std::move(session));
    if (std::exchange(launch_changed_, false)) remember_launch();
}

void SessionKeeper::keep_last() {
    waiting_ = shown_.has_value();
    flush();
}

// What Warpbook worked out by itself is worked out afresh each time, since the file may change.
void SessionKeeper::remember_launch() {
    if (shown_->session.file.empty()) return;
    const launch::LaunchConfig& config = shown_->contents.open.config;
    const std::string path = key_of_file(backend_, shown_->session.file);
    storage::StoredFile<storage::FileLaunch>& stored = user_data_.launch_of(path);
    const bool is_learners = !shown_->origin.chosen.empty() || !config.kernel.empty() || config.seed != 0 ||
                             config.source.capability != kDefaultCapability;
    if (!is_learners && stored.current().launch.workbook.empty()) return;
    stored.replace(
        {path, workbook::kernel_heads(config.source.text),
         is_learners ? stored_launch({{.config = without_code(config)}}, shown_->origin) : storage::StoredLaunch{}});
}

std::optional<launch::GuessedLaunch> SessionKeeper::recall(const std::filesystem::path& file,
                                                           const compile::Source& source) {
    flush();
    const std::string path = key_of_file(backend_, file);
    const storage::FileLaunch& stored = user_data_.launch_of(path).current();
    const std::optional<workbook::WorkbookFile> contents = workbook_in(stored.launch);
    if (!contents || stored.path != path || stored.kernels != workbook::kernel_heads(source.text)) return std::nullopt;
    launch::GuessedLaunch known{contents->open.config, origin_in(stored.launch)};
    known.config.source = source;
    known.config.source.capability = contents->open.config.source.capability;
    known.origin.kind =
        known.origin.chosen.empty() ? launch::LaunchOrigin::Kind::Guess : launch::LaunchOrigin::Kind::Remembered;
    return known;
}

void SessionKeeper::restore_explore() {
    const storage::Session session = user_data_.session.current();
    std::optional<workbook::WorkbookFile> contents = workbook_in(session.launch);
    if (!contents) return;
    workbook::Slide& open = contents->open;
    launch::LaunchOrigin origin = origin_in(session.launch);
    const std::optional<compile::Source> on_disk = in_browser(backend_) ? std::nullopt : source_if_there(session.file);
    if (!in_browser(backend_)) {
        for (workbook::Slide& slide : contents->list)
            if (slide.config.source == open.config.source) slide.config.source.folder = session.folder;
        open.config.source.folder = session.folder;
    }
    state_.list = contents->list;
    if (!session.unsaved_list) state_.saved_list = contents->list;
    const auto same = std::ranges::find(state_.list, open.config, &workbook::Slide::config);
    state_.at = same == state_.list.end() ? 0 : static_cast<size_t>(same - state_.list.begin());
    if (on_disk && !session.unsaved_code && on_disk->text != open.config.source.text) return state_.open(session.file);

    const bool is_files =
        on_disk && (on_disk->text == open.config.source.text || storage::digest_of(on_disk->text) == session.on_disk);
    // Code whose file has gone is now the only copy.
    const bool is_kept = !session.unsaved_code && (session.file.empty() || in_browser(backend_));
    if (is_kept) state_.open(open);
    if (!is_kept || origin.kind != launch::LaunchOrigin::Kind::Given)
        state_.book.resume({open.config, std::move(origin)}, is_files ? session.file : "",
                           is_files ? on_disk->text : "");
    state_.set_view(open.view);
    state_.wide_code = session.wide_code;
}

void SessionKeeper::note_opened(const std::filesystem::path& file) {
    if (file.empty() || in_browser(backend_)) return;
    const std::string path = std::filesystem::absolute(file).lexically_normal();
    if (const std::vector<std::string>& known = user_data_.recent.current().paths; known.empty() || known[0] != path)
        user_data_.recent.change([path](storage::RecentFiles& recent) { recent.add(path); });
}

std::vector<std::filesystem::path> SessionKeeper::recent_files() const {
    const std::vector<std::string>& paths = user_data_.recent.current().paths;
    return {paths.begin(), paths.end()};
}

}  // namespace wb::ui
