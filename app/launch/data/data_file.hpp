// A table or a picture that the user has chosen. It is read once and then travels with the launch configuration, so
// nothing that a workbook, a link or a lesson says can make Warpbook open a file.
#pragma once

#include <filesystem>

#include "launch/data/csv.hpp"
#include "launch/data/pixels.hpp"
#include "launch/launch_config.hpp"

namespace wb::launch {

struct DataFile {
    std::string stored;  // what a workbook holds: a table's text, or a picture's packed pixels
    NumberTable table;
    Pixels pixels;
    uint32_t shrunk_by = 1;  // when it was read, which is not stored

    bool is_picture() const { return pixels.channels != 0; }
    Dim3 extent() const { return is_picture() ? Dim3{pixels.width, pixels.height} : table.extent(); }
};

inline constexpr std::array<std::string_view, 3> kPictureExtensions = {".png", ".jpg", ".jpeg"};
inline constexpr std::array<std::string_view, 3> kTableExtensions = {".csv", ".tsv", ".txt"};

// These throw InputError.
SharedData read_table_file(const std::filesystem::path& file);
SharedData read_picture_file(const std::filesystem::path& file);
SharedData table_data(std::string text, const std::string& name);

SharedData picture_data(Pixels pixels, uint32_t shrunk_by = 1);
// `shape` has no bytes yet. Nothing if `stored` does not give it just those that it needs.
std::optional<SharedData> unpack_picture(Pixels shape, std::string_view stored);

// What was left out or scaled down in reading it, in sentences. Empty if nothing was.
std::string changes_made(const DataFile& file);

// The sample picture is always there. Null if there is none of that name.
const DataFile* find_file(const DataFiles& files, const std::string& name);
// Returns the name that it gets, which is that of `file` without its folder, unless other data has that.
std::string add_file(LaunchConfig& config, const std::filesystem::path& file, const SharedData& data);
// Those that the arguments name.
DataFiles files_in_use(const LaunchConfig& config);

}  // namespace wb::launch
