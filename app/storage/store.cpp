// Every platform's store can be read as plain files.
#include "storage/store.hpp"

#include <algorithm>

#include "platform/system.hpp"
#include "trace/limits.hpp"

namespace wb::storage::store {

namespace fs = std::filesystem;

bool exists(const fs::path& file) {
    std::error_code missing;
    return fs::exists(file, missing);
}

std::string read(const fs::path& file) { return platform::read_text(file, limits::kStoredBytes); }

std::vector<fs::path> list(const fs::path& folder) {
    std::error_code none;
    std::vector<std::pair<fs::file_time_type, fs::path>> dated;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, none))
        dated.emplace_back(entry.last_write_time(none), entry.path());
    std::ranges::sort(dated, std::greater());
    std::vector<fs::path> files(dated.size());
    std::ranges::transform(dated, files.begin(), [](const auto& each) { return each.second; });
    return files;
}

}  // namespace wb::storage::store
