#include "storage/session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "text/encoding.hpp"

namespace wb::storage {
namespace {

constexpr int64_t kFarthestPixel = 100'000;
constexpr int64_t kPaneUnits = 1000, kLargestPane = 1000 * kPaneUnits;  // sizes are stored in thousandths

int pixels_in(const platform::TomlTable& table, std::string_view key, int64_t least) {
    return static_cast<int>(table.number_within(key, least, kFarthestPixel, 0));
}

}  // namespace

StoredLaunch StoredLaunch::read(const platform::TomlTable& table) {
    if (!table.has("launch")) return {};
    const platform::TomlTable launch = table.table("launch");
    launch.allow_only({"workbook", "origin", "line", "chosen", "from_file", "follows", "whole_blocks"});
    return {launch.text("workbook"),    launch.text_or("origin"),  launch.number_within("line", 0, UINT32_MAX, 0),
            launch.texts("chosen"),     launch.texts("from_file"), launch.text_map("follows"),
            launch.flag("whole_blocks")};
}

std::string StoredLaunch::keys() const {
    using platform::toml_list, platform::toml_text;
    if (workbook.empty()) return {};
    std::string text =
        fmt::format("\n[launch]\norigin = {}\nline = {}\nchosen = {}\nfrom_file = {}\nwhole_blocks = {}\n",
                    toml_text(origin), line, toml_list(chosen), toml_list(from_file), whole_blocks);
    for (const auto& [name, axis] : follows) text += fmt::format("follows.{} = {}\n", toml_text(name), toml_text(axis));
    return text + "workbook = " + toml_text(workbook) + "\n";
}

Session Session::read(const platform::TomlTable& table) {
    table.allow_only({"format", "tab", "file", "program", "folder", "on_disk", "unsaved_code", "unsaved_list",
                      "wide_code", "window", "panes", "launch"});
    Session session{.tab = table.text_or("tab"),
                    .file = original_bytes(table.text_or("file")),
                    .program = original_bytes(table.text_or("program")),
                    .folder = original_bytes(table.text_or("folder")),
                    .on_disk = table.text_or("on_disk"),
                    .unsaved_code = table.flag("unsaved_code"),
                    .unsaved_list = table.flag("unsaved_list"),
                    .wide_code = table.flag("wide_code"),
                    .launch = StoredLaunch::read(table)};
    if (table.has("window")) {
        const platform::TomlTable window = table.table("window");
        window.allow_only({"x", "y", "width", "height", "maximised"});
        session.window = {pixels_in(window, "x", -kFarthestPixel), pixels_in(window, "y", -kFarthestPixel),
                          pixels_in(window, "width", 0), pixels_in(window, "height", 0), window.flag("maximised")};
    }
    if (table.has("panes"))
        for (const platform::TomlTable panes = table.table("panes"); const std::string& name : panes.keys())
            session.panes[name] =
                static_cast<double>(panes.number_within(name, -kLargestPane, kLargestPane, 0)) / kPaneUnits;
    return session;
}

std::string Session::keys() const {
    using platform::toml_text;
    std::string text = fmt::format(
        "tab = {}\nfile = {}\nprogram = {}\nfolder = {}\non_disk = {}\nunsaved_code = {}\nunsaved_list = {}\nwide_code "
        "= {}\n",
        toml_text(tab), toml_text(file), toml_text(program), toml_text(folder), toml_text(on_disk), unsaved_code,
        unsaved_list, wide_code);
    if (window)
        text += fmt::format("\n[window]\nx = {}\ny = {}\nwidth = {}\nheight = {}\nmaximised = {}\n", window->x,
                            window->y, window->width, window->height, window->maximised);
    text += "\n[panes]\n";
    for (const auto& [name, size] : panes)
        text += fmt::format("{} = {}\n", toml_text(name),
                            std::clamp<int64_t>(std::llround(size * kPaneUnits), -kLargestPane, kLargestPane));
    return text + launch.keys();
}

FileLaunch FileLaunch::read(const platform::TomlTable& table) {
    table.allow_only({"format", "path", "kernels", "launch"});
    return {original_bytes(table.text("path")), table.text("kernels"), StoredLaunch::read(table)};
}

std::string FileLaunch::keys() const {
    return fmt::format("path = {}\nkernels = {}\n{}", platform::toml_text(path), platform::toml_text(kernels),
                       launch.keys());
}

void RecentFiles::add(const std::string& path) {
    constexpr size_t kMaxKept = 20;
    std::erase(paths, path);
    paths.insert(paths.begin(), path);
    paths.resize(std::min(paths.size(), kMaxKept));
}

RecentFiles RecentFiles::read(const platform::TomlTable& table) {
    table.allow_only({"format", "files"});
    RecentFiles recent{table.texts("files")};
    std::ranges::transform(recent.paths, recent.paths.begin(), original_bytes);
    return recent;
}

std::string RecentFiles::keys() const { return fmt::format("files = {}\n", platform::toml_list(paths)); }

// FNV-1a
std::string digest_of(std::string_view text) {
    uint64_t hash = 0xCBF29CE484222325;
    for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3;
    return fmt::format("{:016x}", hash);
}

}  // namespace wb::storage
