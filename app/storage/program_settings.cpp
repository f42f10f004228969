#include "storage/program_settings.hpp"

#include <fmt/format.h>

#include "text/encoding.hpp"

namespace wb::storage {

ProgramSettings ProgramSettings::read(const platform::TomlTable& table) {
    table.allow_only({"format", "trusted_packs", "program"});
    ProgramSettings settings;
    for (const std::string& pack : table.texts("trusted_packs")) settings.trusted_packs.push_back(original_bytes(pack));
    for (const platform::TomlTable& each : table.tables("program")) {
        each.allow_only({"path", "build", "arguments", "input", "checks"});
        settings.options[original_bytes(each.text("path"))] = {each.text("build"), each.text("arguments"),
                                                               each.text("input"), each.flag("checks")};
    }
    return settings;
}

std::string ProgramSettings::keys() const {
    using platform::toml_text;
    std::string text = fmt::format("trusted_packs = {}\n", platform::toml_list(trusted_packs));
    for (const auto& [path, each] : options)
        text += fmt::format("\n[[program]]\npath = {}\nbuild = {}\narguments = {}\ninput = {}\nchecks = {}\n",
                            toml_text(path), toml_text(each.build), toml_text(each.arguments), toml_text(each.input),
                            each.checks);
    return text;
}

}  // namespace wb::storage
