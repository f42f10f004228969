#include "workbook/slide_files.hpp"

#include "launch/data/data_file.hpp"
#include "text/text.hpp"

namespace wb::workbook {
namespace {

launch::SharedData data_in(const platform::TomlTable& table, const std::string& name) {
    if (table.has("text")) {
        table.allow_only({"text"});
        return launch::table_data(table.text("text"), name);
    }
    table.allow_only({"width", "height", "channels", "pixels"});
    const auto size = [&](std::string_view key) {
        return static_cast<uint32_t>(table.number_within(key, 1, launch::kMaxPixels, 1));
    };
    const auto picture =
        launch::unpack_picture({size("width"), size("height"), size("channels")}, table.text("pixels"));
    if (!picture) table.fail("pixels", tr("is damaged"));
    return *picture;
}

}  // namespace

void read_files(const platform::TomlTable& slide, launch::LaunchConfig& config) {
    if (slide.has("files")) {
        const platform::TomlTable files = slide.table("files");
        for (const std::string& name : files.keys()) config.files[name] = data_in(files.table(name), name);
    }
    config.files = launch::files_in_use(config);
}

std::string files_keys(const launch::LaunchConfig& config) {
    std::string text;
    for (const auto& [name, data] : launch::files_in_use(config)) {
        const launch::Pixels& pixels = data.file->pixels;
        text += "files." + platform::toml_text(name);
        // A draft is made at each keystroke, and pixels are megabytes of letters that need no escapes.
        text += data.file->is_picture()
                    ? fmt::format(" = {{ width = {}, height = {}, channels = {}, pixels = \"{}\" }}\n", pixels.width,
                                  pixels.height, pixels.channels, data.file->stored)
                    : fmt::format(".text = {}\n", platform::toml_text(data.file->stored));
    }
    return text;
}

}  // namespace wb::workbook
