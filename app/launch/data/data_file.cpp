#include "launch/data/data_file.hpp"

#include "launch/data/buffer_text.hpp"
#include "platform/compress.hpp"
#include "platform/system.hpp"
#include "text/base64.hpp"
#include "text/encoding.hpp"
#include "text/text.hpp"

namespace wb::launch {
namespace {

std::string name_for(const std::filesystem::path& file) { return as_utf8(file.filename().string()); }

}  // namespace

bool SharedData::operator==(const SharedData& other) const {
    return file == other.file || (file->extent() == other.file->extent() && file->stored == other.file->stored);
}

SharedData read_table_file(const std::filesystem::path& file) {
    return table_data(platform::read_text(file, kMaxCsvBytes), name_for(file));
}

SharedData read_picture_file(const std::filesystem::path& file) {
    ReadPicture read = read_picture(platform::read_bytes(file, kMaxPictureBytes), name_for(file));
    return picture_data(std::move(read.pixels), read.shrunk_by);
}

SharedData table_data(std::string text, const std::string& name) {
    if (text.size() > kMaxCsvBytes) platform::refuse_as_too_large(name, kMaxCsvBytes);
    NumberTable table = read_csv(text, name);
    return {std::make_shared<const DataFile>(std::move(text), std::move(table))};
}

// Each byte is stored as its difference from that of the pixel before, which packs far better.
SharedData picture_data(Pixels pixels, uint32_t shrunk_by) {
    std::string steps = pixels.bytes;
    for (size_t i = pixels.channels; i < steps.size(); ++i)
        steps[i] = static_cast<char>(steps[i] - pixels.bytes[i - pixels.channels]);
    return {std::make_shared<const DataFile>(to_base64url(platform::compressed(steps)), NumberTable{},
                                             std::move(pixels), shrunk_by)};
}

std::optional<SharedData> unpack_picture(Pixels shape, std::string_view stored) {
    const uint64_t count = uint64_t{shape.width} * shape.height;
    if (count == 0 || count > kMaxPixels || (shape.channels != 1 && shape.channels != 3 && shape.channels != 4))
        return std::nullopt;
    const auto size = static_cast<uint32_t>(count * shape.channels);
    const std::string packed = from_base64url(stored).value_or("");
    shape.bytes = platform::inflated(packed, size).bytes;
    if (shape.bytes.size() != size) return std::nullopt;
    for (size_t i = shape.channels; i < size; ++i)
        shape.bytes[i] = static_cast<char>(shape.bytes[i] + shape.bytes[i - shape.channels]);
    return SharedData{std::make_shared<const DataFile>(to_base64url(packed), NumberTable{}, std::move(shape))};
}

std::string changes_made(const DataFile& file) {
    if (file.shrunk_by > 1)
        return tr("A picture can have at most {} pixels, so this one was scaled down to {} × {}.",
                  format_count(kMaxPixels), file.pixels.width, file.pixels.height);
    const NumberTable& table = file.table;
    std::string text;
    if (table.skipped_rows != 0)
        text = tr_count(table.skipped_rows, "{0} row of headings is left out.", "{0} rows of headings are left out.") +
               " ";
    if (table.skipped_columns != 0)
        text +=
            tr_count(table.skipped_columns, "{0} column of labels is left out.", "{0} columns of labels are left out.");
    return std::string(trimmed(text));
}

const DataFile* find_file(const DataFiles& files, const std::string& name) {
    if (const auto found = files.find(name); found != files.end()) return found->second.file.get();
    if (name != kSamplePicture) return nullptr;
    static const SharedData sample = read_picture_file(platform::data_path("sample.png"));
    return sample.file.get();
}

std::string add_file(LaunchConfig& config, const std::filesystem::path& file, const SharedData& data) {
    config.files = files_in_use(config);
    std::string name = name_for(file);
    for (int copy = 2; name == kSamplePicture || config.files.try_emplace(name, data).first->second != data; ++copy)
        name = fmt::format("{} {}{}", name_for(file.stem()), copy, name_for(file.extension()));
    return name;
}

DataFiles files_in_use(const LaunchConfig& config) {
    DataFiles used;
    if (config.files.empty()) return used;
    for (const auto& [name, text] : config.arguments)
        if (const std::optional<FileFill> fill = FileFill::in_argument(text); fill && config.files.contains(fill->name))
            used.insert(*config.files.find(fill->name));
    return used;
}

}  // namespace wb::launch
