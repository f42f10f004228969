// The seam for storage: where a user's settings, progress and drafts lie. Each platform implements it in one file, such
// as desktop/store.cpp. The window's thread may only read; the rest is for UserData's queue.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace wb::storage {

struct Folders {
    std::filesystem::path settings, work;  // the second is for progress and drafts
};

namespace store {

Folders default_folders();

bool exists(const std::filesystem::path& file);
std::string read(const std::filesystem::path& file);                           // throws InputError
std::vector<std::filesystem::path> list(const std::filesystem::path& folder);  // the newest first

// Makes the folder, and calls `body` while no other Warpbook can lock it. Throws InputError.
void with_lock(const std::filesystem::path& folder, const std::function<void()>& body);
// Replaces the file whole or not at all. Throws InputError.
void write(const std::filesystem::path& file, std::string_view text);
void remove(const std::filesystem::path& file);

}  // namespace store
}  // namespace wb::storage
