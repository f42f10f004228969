// From one source file to an object that carries its record.
#include <re2/re2.h>

#include <set>

#include "journal/fat_binary.hpp"
#include "journal/run_plan.hpp"
#include "launch/build.hpp"
#include "platform/parallel.hpp"
#include "program/elf_file.hpp"
#include "program/nvcc.hpp"
#include "text/encoding.hpp"
#include "text/source.hpp"
#include "text/text.hpp"
#include "trace/limits.hpp"

namespace wb::program {
namespace {

namespace fs = std::filesystem;

// The warnings of -Wall that are no matter of style.
constexpr const char* kWarningsOfSubstance =
    "-Wformat,-Wuninitialized,-Waddress,-Wsizeof-pointer-memaccess,-Wunused-value";

std::optional<std::string> text_if_readable(const fs::path& file) try {
    return platform::read_text(file, limits::kSourceBytes);
} catch (const InputError&) {
    return std::nullopt;  // the compiler will say what is wrong, if anything is
}

std::string for_make(std::string path) {
    RE2::GlobalReplace(&path, "([ #])", R"(\\\1)");
    RE2::GlobalReplace(&path, "[$]", "$$");
    return path;
}

// The files of the first rule, as the compiler names them. nvcc writes one on each line.
std::vector<std::string> prerequisites_in(std::string_view rules) {
    std::vector<std::string> files;
    for (const std::string_view line : lines_of(rules.substr(std::min(rules.find(" : "), rules.size())))) {
        std::string file;
        RE2::FullMatch(line, RE2(R"([ :]*(.*?)(?: \\)?)", RE2::Latin1), &file);
        RE2::GlobalReplace(&file, RE2(R"(\\([ #]))", RE2::Latin1), R"(\1)");
        if (!file.empty()) files.push_back(file);
        if (!line.ends_with('\\')) break;
    }
    return files;
}

void write_dependencies(const NvccCommand& command, const std::vector<fs::path>& files, const fs::path& object) {
    std::string rules = (command.dependency_target.empty() ? for_make(object) : command.dependency_target) + " :";
    for (const fs::path& file : files) rules += " \\\n    " + for_make(file);
    rules += "\n";
    if (std::ranges::any_of(command.dependency_flags,
                            [](auto& flag) { return flag == "-MP" || flag.ends_with("targets"); }))
        for (size_t i = 1; i < files.size(); ++i) rules += fmt::format("\n{}:\n", for_make(files[i]));
    platform::write_scratch(
        command.dependency_file.empty() ? fs::path(object).replace_extension(".d") : fs::path(command.dependency_file),
        rules);
}

// A header beneath the source file's folder is shown with its path from there.
ObjectRecord::File described(const fs::path& seen, const fs::path& real, const fs::path& source, std::string text) {
    std::error_code ignored;
    const fs::path beneath = real.parent_path().lexically_relative(fs::weakly_canonical(source.parent_path(), ignored));
    const bool shows_folder =
        !beneath.empty() && !beneath.native().starts_with('.') && platform::is_plain_path(beneath.native());
    return {(shows_folder ? beneath : "") / launch::source_at(real, {}).name,
            {seen.lexically_normal(), fs::weakly_canonical(seen, ignored)},
            std::move(text)};
}

void place_old_names(ObjectRecord& record) {
    for (const OldNameUse& use : std::exchange(record.old_names, {})) {
        if (!use.file.empty()) record.old_names.push_back(use);
        for (const ObjectRecord::File& file : record.files)
            for (const uint32_t line : use.file.empty() ? lines_with(file.text, use.name) : std::vector<uint32_t>())
                record.old_names.push_back({use.name, file.paths.front(), line});
    }
    std::ranges::stable_sort(record.old_names, {}, [](const OldNameUse& use) { return std::tie(use.file, use.line); });
}

}  // namespace

CompiledObject Nvcc::compile(const fs::path& source, const std::optional<std::string>& given, const fs::path& object) {
    const fs::path folder = new_folder(), place = options_.folder / source;
    const std::string extension = extension_of(source.native());
    const std::string language = !command_.language.empty() ? command_.language
                                 : extension.size() > 1     ? extension.substr(1)
                                                            : "";
    const std::optional<std::string> text = given ? given : text_if_readable(place);
    const std::string name = launch::source_at(source, {}).name;
    Words words = compile_flags(folder);

    // nvcc gets a copy of what it could not take as it is. The copy goes by the name of a second one, which is
    // unchanged.
    fs::path input = source, seen = place;
    const fs::path own = folder / "own", beside = folder / "beside";
    const bool copied = text && (given || !platform::is_plain_path(place.native()) || extension != source.extension() ||
                                 find_undecoded(*text) != std::string::npos ||
                                 platform::read_bytes(place, 8 * limits::kSourceBytes).find('\0') != std::string::npos);
    if (copied) {
        fs::create_directories(folder / "copy/alone");  // so that "../header.h" is not looked for among temporary files
        fs::create_directory(own);
        input = folder / "copy/alone" / ("warpbook-unit" + extension);
        platform::write_scratch(seen = own / name, original_bytes(*text));
        platform::write_scratch(input, fmt::format("#line 1 \"{}\"\n{}\n", seen.native(), for_compiler(*text)));
        fs::create_directory_symlink(place.parent_path(), beside);
        words.push_back(fmt::format(
            "-Xcompiler=-iquote{0},-fmacro-prefix-map={0}/=,-fmacro-prefix-map={1}/=", beside.native(), own.native()));
    }
    words.push_back(input);

    // The engine runs the PTX. Machine code is made as well, for what only ptxas refuses or counts. A call that
    // became a jump would leave no trace of its line.
    const std::string target = fmt::format("{}{}", command_.target(), command_.capability_suffix);
    Words optimised = words, debug = words;
    optimised.insert(optimised.end(), {"-gencode", fmt::format("arch=compute_{0},code=[compute_{0},sm_{0}]", target),
                                       "--no-compress", "-Xptxas=-v", "-Xcompiler=-fno-lto,-fno-optimize-sibling-calls",
                                       "-MMD", "-MF", folder / "rules", "-c", "-o", folder / "bare.o"});
    if (!command_.has_flag("^(-G|--device-debug)$")) optimised.emplace_back("-lineinfo");
    if (!command_.has_flag(R"((^|[ ,])(-g[123]?|-ggdb\d?|--debug)($|[ ,]))")) optimised.emplace_back("-Xcompiler=-g1");
    if (!command_.has_flag("Werror"))
        optimised.push_back(fmt::format(
            "-Xcompiler={}", options_.is_part_of_build ? kWarningsOfSubstance : "-Wall,-Wno-unknown-pragmas"));
    std::erase_if(debug, [](const std::string& word) { return RE2::FullMatch(word, "--?(keep|save-temps|lineinfo)"); });
    debug.insert(debug.end(), {"-arch=compute_" + target, "-w", "-G", "-ptx", "-o", folder / "debug.ptx"});

    bool has_debug_ptx = false;
    CompiledObject made = accepting_old_code(folder, language == "c", [&](const Words& more) {
        ToolResult result;
        platform::in_parallel(language == "cu" ? 2 : 1, [&](size_t i) {
            Words all = i == 0 ? optimised : debug;
            all.insert(all.end(), more.begin(), more.end());
            if (i == 0) {
                result = run(all);
                return;
            }
            try {
                has_debug_ptx = run(all).ok();
            } catch (const std::runtime_error&) {
                has_debug_ptx = false;  // whoever wants it says what goes unchecked
            }
        });
        return result;
    });

    ObjectRecord& record = made.record;
    for (OldNameUse& use : record.old_names)
        if (!use.file.empty()) use.file = (options_.folder / original_bytes(use.file)).lexically_normal();
    if (copied) RE2::GlobalReplace(&made.result.log, R"(([^\s"'`(]*[/_-])?warpbook-unit\.(cu|cpp|cc|cxx|c)\b)", name);
    RE2::GlobalReplace(&made.result.log, RE2::QuoteMeta(plain_scratch_.path().native()) + R"(/\d+/(own|beside|input)/)",
                       "");
    std::error_code ignored;
    record.files.push_back(described(seen, fs::weakly_canonical(place.parent_path(), ignored) / source.filename(),
                                     place, text.value_or("")));
    if (!made.result.ok()) return made;

    std::vector<fs::path> prerequisites = {source};
    std::set<fs::path> known = {fs::weakly_canonical(seen, ignored),
                                fs::weakly_canonical(options_.folder / input, ignored)};
    const std::string scratch = fs::canonical(scratch_.path());
    for (const std::string& file : prerequisites_in(platform::read_bytes(folder / "rules", limits::kLogBytes))) {
        const fs::path header = options_.folder / file, real = fs::weakly_canonical(header, ignored);
        if (real.native().starts_with(scratch) || !is_learners_file(real) || !known.insert(real).second) continue;
        record.files.push_back(described(header, real, place, text_if_readable(real).value_or("")));
        prerequisites.push_back(file.starts_with(plain_scratch_.path().native()) ? real : fs::path(file));
    }
    place_old_names(record);
    if (command_.goal == NvccCommand::Goal::Objects && !command_.dependency_flags.empty())
        write_dependencies(command_, prerequisites, object);

    RE2::GlobalReplace(&(record.log = made.result.log), R"((?m)^#\$ .*\n)", "");
    record.ptx = journal::ptx_in_fat_binary(
        elf_section(folder / "bare.o", command_.relocatable ? "__nv_relfatbin" : ".nv_fatbin"));
    if (has_debug_ptx) record.debug_ptx = platform::read_bytes(folder / "debug.ptx", limits::kStoredBytes);
    add_record(folder, record, object);
    return made;
}

// The object also calls a function that only the stand-in runtime has. So it cannot be linked to NVIDIA's, and the name
// that the linker then misses says why. Copies are turned to the runtime here, since another linker may make the
// program.
void Nvcc::add_record(const fs::path& folder, const ObjectRecord& record, const fs::path& object) const {
    platform::write_scratch(folder / "record", to_bytes(record));
    std::string assembly =
        fmt::format(".section {},\"\",@progbits\n.incbin \"{}\"\n.section .note.GNU-stack,\"\",@progbits\n",
                    kRecordSection, (folder / "record").native());
    if (!record.ptx.empty())
        assembly += fmt::format(".section .init_array,\"aw\"\n.balign 8\n.quad \"{}\"\n", WARPBOOK_LINK_MARK);
    platform::write_scratch(folder / "record.s", assembly);
    Words words = {host_compiler_, "-r", "-nostdlib", "-no-pie", folder / "bare.o", folder / "record.s", "-o", object};
    if (!record.ptx.empty()) words.emplace_back("-Wl,--wrap=memcpy,--wrap=memmove");
    run_or_throw(words);
}

}  // namespace wb::program
