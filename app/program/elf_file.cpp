#include "program/elf_file.hpp"

#include <elf.h>

#include <fstream>

#include "journal/fat_binary.hpp"

namespace wb::program {

std::string elf_section(std::istream& file, std::string_view name) {
    const std::streamoff end = file.seekg(0, std::ios::end).tellg();
    const auto bytes_at = [&, size = static_cast<uint64_t>(std::max<std::streamoff>(end, 0))](uint64_t offset,
                                                                                              uint64_t count) {
        std::string bytes(offset <= size && count <= size - offset ? count : 0, '\0');
        if (!bytes.empty()) file.seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), std::ssize(bytes));
        return file ? bytes : "";
    };
    const std::string start = bytes_at(0, sizeof(Elf64_Ehdr));
    if (!start.starts_with(ELFMAG) || start[EI_CLASS] != ELFCLASS64) return {};
    const auto header = journal::field_at<Elf64_Ehdr>(start, 0);
    // With very many sections, as templates make them, the first holds the numbers that do not fit the header.
    const auto first = journal::field_at<Elf64_Shdr>(bytes_at(header.e_shoff, sizeof(Elf64_Shdr)), 0);
    const uint64_t count = header.e_shnum != 0 ? header.e_shnum : static_cast<uint32_t>(first.sh_size);
    const std::string table = bytes_at(header.e_shoff, count * sizeof first);
    const auto section = [&](uint64_t index) { return journal::field_at<Elf64_Shdr>(table, index * sizeof first); };
    const Elf64_Shdr strings = section(header.e_shstrndx != SHN_XINDEX ? header.e_shstrndx : first.sh_link);
    const std::string names = bytes_at(strings.sh_offset, strings.sh_size);
    for (uint64_t i = 0; i < table.size() / sizeof first; ++i)
        if (const Elf64_Shdr each = section(i); each.sh_name < names.size() && &names[each.sh_name] == name)
            return bytes_at(each.sh_offset, each.sh_size);
    return {};
}

std::string elf_section(const std::filesystem::path& file, std::string_view name) {
    std::error_code missing;
    if (!std::filesystem::is_regular_file(file, missing)) return {};
    std::ifstream stream(file, std::ios::binary);
    return elf_section(stream, name);
}

}  // namespace wb::program
