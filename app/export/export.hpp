// Taking a launch out of Warpbook: as a picture, a web page or a program.
#pragma once

#include <filesystem>
#include <span>

#include "picture/theme.hpp"
#include "workbook/slide.hpp"

namespace wb::exporting {

enum class Format : uint8_t { Png, Svg, Html, Program };

// Throws InputError for a name that a launch of `source` cannot be exported under.
Format format_of(const std::filesystem::path& file, const compile::Source& source);

// Whether writing an export there would lose nothing: there is no such file, or it is empty or an earlier export.
bool is_free_for_export(const std::filesystem::path& file);

// The extension chooses the format. A page holds all the slides, and the others only the current one. Returns the
// remarks, which the file has too, on what a slide asks for and the export does not show. Throws InputError.
std::vector<std::string> write(const std::filesystem::path& file, std::span<const workbook::Slide> slides,
                               size_t current, const picture::Theme& theme);

}  // namespace wb::exporting
