// From the records that a program carries to the files that a run needs.
#include <re2/re2.h>

#include "journal/fat_binary.hpp"
#include "platform/supervise.hpp"
#include "program/device_link.hpp"
#include "program/elf_file.hpp"
#include "program/executable.hpp"
#include "ptx/lexer.hpp"
#include "text/encoding.hpp"
#include "text/main_function.hpp"
#include "text/text.hpp"

namespace wb::program {
namespace {

namespace fs = std::filesystem;

// The system's loader lists them, and then does not start the program.
std::vector<fs::path> libraries_of(const fs::path& program) {
    static const RE2 found(R"(\s*(?:\S.* => )?(.*/.*) \(0x\w+\))", RE2::Latin1);
    std::string listing;
    platform::supervise({.command = {program},
                         .environment = {{"LD_TRACE_LOADED_OBJECTS", "1"}},
                         .on_output = [&](platform::Stream, std::string_view text) { listing += text; }});
    std::vector<fs::path> libraries;
    for (const std::string_view line : lines_of(listing))
        if (std::string path; RE2::FullMatch(line, found, &path)) libraries.emplace_back(path);
    return libraries;
}

void put_main_first(std::vector<ObjectRecord>& records) {
    std::ranges::stable_partition(records, [](const ObjectRecord& each) { return has_main(each.files.front().text); });
}

}  // namespace

SourceFile main_source_of(const fs::path& built_program) {
    std::vector<ObjectRecord> records = records_in(built_program);
    put_main_first(records);
    if (records.empty()) return {built_program.filename(), ""};
    return {records.front().files.front().name, as_utf8(records.front().files.front().text)};
}

std::vector<ObjectRecord> Executable::read_built_program() {
    const std::string name = program().filename();
    std::vector<ObjectRecord> records = records_in(program());
    if (!request.program.empty()) put_main_first(records);
    const bool has_device_code =
        std::ranges::any_of(records, [](const ObjectRecord& each) { return !each.ptx.empty(); });
    bool has_own_runtime = false,
         has_nvidias =
             has_device_code && elf_section(program(), ".dynstr").find("__cudaRegisterFatBinary") == std::string::npos;
    for (const fs::path& library : libraries_of(program())) {
        std::error_code missing;
        has_own_runtime |= fs::equivalent(library, platform::library_path("libwarpbook-runtime.so"), missing);
        has_nvidias |= RE2::PartialMatch(library.filename().native(), R"(^lib(cudart|cublas)\.so)");
        std::ranges::move(records_in(library), std::back_inserter(records));
    }
    if (!has_own_runtime)
        throw InputError(
            tr("{} was built by another copy of Warpbook, or this one has been moved. Build it again.", name));
    if (has_nvidias)
        throw InputError(
            tr("{} is also linked to NVIDIA's own libraries, so it cannot run on the simulated GPU. Link it "
               "with warpbook nvcc.",
               name));
    return records;
}

std::string Executable::unpack(const ObjectRecord::File& file) {
    for (const std::string& path : file.paths)
        if (const std::string known = seen_name_of(path); !known.empty()) {
            for (const std::string& other : file.paths) seen_names_.try_emplace(other, known);
            return known;
        }
    const fs::path seen = folder() / fmt::format("{}{}", journal::kFolderLink, files_++) / file.name;
    fs::create_directories(seen.parent_path());
    platform::write_scratch(seen, original_bytes(file.text));
    for (const std::string& path : file.paths) seen_names_[path] = seen;
    return seen;
}

std::string Executable::seen_name_of(const fs::path& path) const {
    const auto found = seen_names_.find(path.lexically_normal());
    return found == seen_names_.end() ? "" : found->second;
}

void Executable::unpack(const std::vector<ObjectRecord>& records) {
    static const RE2 usage(R"((?s)entry function '([^']+)'.*?Used (\d+) registers)", RE2::Latin1);
    static const RE2 frame(R"(Function properties for (\S+)\s+(\d+) bytes stack frame)", RE2::Latin1);
    for (const ObjectRecord& record : records) {
        const ObjectRecord::File& source = record.files.front();
        const std::string seen = unpack(source);
        for (const ObjectRecord::File& header : std::span(record.files).subspan(1)) unpack(header);
        if (!request.program.empty()) {
            request.sources.push_back({source.name, as_utf8(source.text)});
            seen_sources_.push_back(seen);
        }
        diagnose(as_utf8(record.log), false, seen, as_utf8(source.text));
        for (const OldNameUse& use : record.old_names) {
            const std::string file = seen_name_of(use.file);
            old_names.emplace_back(file.empty() ? Location{} : Location{file, use.line}, use.name);
        }
        if (!record.old_standard.empty()) raised_standards[record.old_standard] = record.standard;
        request.capability = std::max(request.capability, record.capability);
        request.too_old_capability |= record.too_old_capability;
        std::string_view rest = record.log;
        uint32_t count = 0;
        for (std::string kernel; RE2::FindAndConsume(&rest, usage, &kernel, &count);) registers[kernel] = count;
        rest = record.log;
        for (std::string function; RE2::FindAndConsume(&rest, frame, &function, &count);) frame_bytes[function] = count;
    }
    if (seen_sources_.empty()) {
        request.sources.push_back(main_source_of(program()));
        seen_sources_.push_back(unpack(ObjectRecord::File{"-"}));
    }
    unpack_device_code(records);
}

// The objects that were compiled separately become one unit, under the number of the first.
void Executable::unpack_device_code(const std::vector<ObjectRecord>& records) {
    std::vector<uint32_t> separate;
    std::vector<std::string> separate_ptx, separate_debug_ptx;
    for (uint32_t unit = 0; unit < records.size(); ++unit) {
        const ObjectRecord& record = records[unit];
        if (record.ptx.empty()) continue;
        if (record.relocatable) {
            separate.push_back(unit);
            separate_ptx.push_back(with_seen_names(record.ptx));
            separate_debug_ptx.push_back(with_seen_names(record.debug_ptx));
        } else {
            platform::write_scratch(folder() / journal::ptx_file(unit), with_seen_names(record.ptx));
            if (!record.debug_ptx.empty())
                platform::write_scratch(folder() / journal::debug_ptx_file(unit), with_seen_names(record.debug_ptx));
        }
        device_code.units[journal::key_of_ptx(record.ptx)] = record.relocatable ? separate.front() : unit;
    }
    if (separate.empty()) return;
    platform::write_scratch(folder() / journal::ptx_file(separate.front()), link_ptx(separate_ptx, 0));
    if (std::ranges::count(separate_debug_ptx, "") != 0) return;
    for (size_t lead = 0; lead < separate.size(); ++lead) {
        const std::vector<std::string> kernels = kernels_in_ptx(separate_ptx[lead]);
        if (!kernels.empty())
            platform::write_scratch(folder() / journal::debug_ptx_file(separate[lead]),
                                    link_ptx(separate_debug_ptx, lead));
        for (const std::string& kernel : kernels)
            device_code.linked_kernels.try_emplace({separate.front(), kernel}, separate[lead]);
    }
}

std::string Executable::with_seen_names(std::string_view ptx) const {
    static const RE2 directive(R"re((?m)^\s*\.file\s+\d+\s+("[^"]*"))re", RE2::Latin1);
    std::string text;
    size_t copied = 0;
    for (std::string_view rest = ptx, quoted; RE2::FindAndConsume(&rest, directive, &quoted);)
        if (const std::string seen = seen_name_of(ptx::unquoted(quoted)); !seen.empty()) {
            const size_t start = ptx.size() - rest.size() - quoted.size();
            text.append(ptx.substr(copied, start - copied)) += '"';
            for (const unsigned char c : seen)
                text += c < 0x80 ? std::string(1, static_cast<char>(c)) : fmt::format("\\{:o}", c);
            text += '"';
            copied = start + quoted.size();
        }
    return text.append(ptx.substr(copied));
}

}  // namespace wb::program
