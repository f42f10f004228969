// In a browser the store is IndexedDB. web/page/storage.js keeps a copy of it as files in memory, which is what is
// read.
#include "storage/store.hpp"

#include "platform/system.hpp"
#include "platform/web/page.hpp"
#include "text/text.hpp"
#include "trace/limits.hpp"

namespace wb::storage::store {
namespace {

void ask_storage(const std::string& service, std::vector<std::string> question) try {
    platform::ask_page(service, std::move(question));
} catch (const platform::PageError& error) {
    throw InputError(error.what() == std::string_view("QuotaExceededError")
                         ? tr("The browser's storage for this site is full.")
                         : tr("The browser does not let this site store your work."));
}

}  // namespace

Folders default_folders() { return {platform::home_folder() / "settings", platform::home_folder() / "work"}; }

// Locking also brings the copy up to date with what other tabs have stored.
void with_lock(const std::filesystem::path& folder, const std::function<void()>& body) {
    ask_storage("lock", {folder});
    const std::shared_ptr<void> unlock(nullptr, [&](void*) { platform::tell_page("unlock", {folder}); });
    body();
}

void write(const std::filesystem::path& file, std::string_view text) {
    ask_storage("store", {file, std::string(text)});
}

void remove(const std::filesystem::path& file) { ask_storage("remove", {file}); }

}  // namespace wb::storage::store
