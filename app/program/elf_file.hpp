// One section of an object, a shared library or a program.
#pragma once

#include <filesystem>
#include <istream>
#include <string>

namespace wb::program {

// Empty if the file has no such section, is cut short, or is no 64-bit ELF file.
std::string elf_section(std::istream& file, std::string_view name);
std::string elf_section(const std::filesystem::path& file, std::string_view name);

}  // namespace wb::program
