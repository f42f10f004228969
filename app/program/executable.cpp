#include "program/executable.hpp"

#include <re2/re2.h>

#include "compile/desktop/toolchain.hpp"
#include "launch/build.hpp"
#include "platform/parallel.hpp"
#include "platform/process.hpp"
#include "program/nvcc.hpp"
#include "text/text.hpp"

namespace wb::program {
namespace {

namespace fs = std::filesystem;

bool uses_openmp(const BuildRequest& request) {
    return std::ranges::any_of(request.sources,
                               [](const SourceFile& s) { return s.text.find("<omp.h>") != std::string::npos; });
}

// nvcc's complaint about its own command line is no error in the code.
void require_usable_options(const ToolResult& result) {
    if (std::string why;
        !result.ok() && RE2::PartialMatch(result.log, RE2(R"((?m)^nvcc fatal *: (.*))", RE2::Latin1), &why))
        throw InputError(tr("nvcc cannot use these options: {}. The program's own arguments go after --.", why));
}

}  // namespace

std::string shown_name(const std::string& seen) {
    const size_t at = seen.rfind(journal::kFolderLink);
    return at == std::string::npos ? fs::path(seen).filename().string() : seen.substr(seen.find('/', at) + 1);
}

Executable::Executable(BuildRequest wanted, const std::stop_token& cancel) : request(std::move(wanted)) {
    if (!request.program.empty()) {
        const std::vector<ObjectRecord> records = read_built_program();
        built = true;
        unpack(records);
        return;
    }
    if (request.sources.empty()) throw InputError(tr("Name the program's source file, such as homework.cu."));
    for (const SourceFile& source : request.sources)
        seen_sources_.push_back(unpack(ObjectRecord::File{launch::source_at(source.path, {}).name, {}, source.text}));
    try {
        unpack(build(cancel));
    } catch (const platform::Cancelled&) {
        built = false;
    }
}

fs::path Executable::program() const {
    return !request.program.empty() ? request.program : folder() / "bin" / request.sources.front().path.stem();
}

std::string Executable::seen_name(size_t source) const { return seen_sources_[source]; }

std::vector<ObjectRecord> Executable::build(const std::stop_token& cancel) {
    Nvcc nvcc(
        request.nvcc,
        {.folder = request.folder, .openmp = uses_openmp(request), .seconds = request.build_seconds, .cancel = cancel});
    std::vector<fs::path> objects(request.sources.size());
    for (size_t i = 0; i < request.sources.size(); ++i)
        objects[i] = nvcc.new_folder() / fmt::format("file-{}.o", i + 1);
    std::vector<CompiledObject> compiled(objects.size());
    platform::in_parallel(objects.size(), [&](size_t i) {
        const SourceFile& source = request.sources[i];
        // Code that has no file has no headers beside it.
        compiled[i] = nvcc.compile(source.path.has_parent_path() ? source.path : nvcc.new_folder() / source.path,
                                   source.text, objects[i]);
    });
    bool ok = true;
    for (size_t i = 0; i < compiled.size(); ++i) {
        require_usable_options(compiled[i].result);
        for (const std::string& path : compiled[i].record.files.front().paths) seen_names_[path] = seen_name(i);
        ok &= compiled[i].result.ok();
    }
    if (!ok) {
        for (size_t i = 0; i < compiled.size(); ++i)
            diagnose(compiled[i].result.log, !compiled[i].result.ok(), seen_name(i), request.sources[i].text);
        return {};
    }
    fs::create_directory(folder() / "bin");
    const ToolResult linked = nvcc.link(objects, program());
    require_usable_options(linked);
    diagnose(linked.log, !linked.ok(), seen_name(0), request.sources.front().text);
    built = linked.ok();
    return built ? read_built_program() : std::vector<ObjectRecord>();
}

void Executable::diagnose(std::string log, bool failed, const std::string& file, const std::string& text) {
    log = without_statistics(std::move(log));
    if (!failed && log.empty()) return;
    if (failed && refusal.empty()) refusal = refusal_in(log);
    explain::Explanation explanation = explain::explain(log, text, shown_name(file));
    if (!failed && explanation.empty()) return;
    BuildLog& said = build_logs.emplace_back(file, text, std::move(log), std::move(explanation), failed);
    if (failed) return;
    said.remarks.unrecognised.swap(said.explanation.unrecognised);
    const auto is_of_cpp = [](const explain::Problem& problem) { return problem.page->stage == explain::Stage::Cpp; };
    std::ranges::copy_if(said.explanation.problems, std::back_inserter(said.remarks.problems), is_of_cpp);
    std::erase_if(said.explanation.problems, is_of_cpp);
}

std::vector<Location> Executable::locate(const std::vector<std::vector<uint32_t>>& stacks) const {
    static const RE2 place(R"((.*):(\d+)(?: \(.*)?)", RE2::Latin1);
    std::map<uint32_t, Location> places;
    for (const std::vector<uint32_t>& stack : stacks)
        for (const uint32_t address : stack) places[address];
    std::string addresses;
    for (const auto& [address, unknown] : places) addresses += fmt::format("{:#x}\n", address);
    platform::write_scratch(folder() / "addresses", addresses);

    // Each address is echoed, and followed by its place and by those that it was inlined at.
    std::string answer;
    try {
        const std::string tool = compile::Toolchain::find().binary_utility("addr2line");
        if (!places.empty())
            answer = platform::run_tool({tool, "-a", "-i", "-e", program(), "@addresses"}, folder()).output;
    } catch (const platform::ProcessError&) {
        answer.clear();  // the findings still stand, without their lines on the host
    }
    uint32_t address = 0;
    for (const std::string_view line : lines_of(answer)) {
        if (RE2::FullMatch(line, "0x([0-9a-f]+)", RE2::Hex(&address)) || !places[address].file.empty()) continue;
        Location found;
        if (!RE2::FullMatch(line, place, &found.file, &found.line) || found.line == 0) continue;
        // A file that another compiler has built is not carried, but it may still be there.
        if (const std::string seen = seen_name_of(found.file); !seen.empty())
            places[address] = {seen, found.line};
        else if (is_learners_file(found.file))
            places[address] = found;
    }
    std::vector<Location> found;
    for (const std::vector<uint32_t>& stack : stacks) {
        const auto own = std::ranges::find_if(stack, [&](uint32_t at) { return !places[at].file.empty(); });
        found.push_back(own == stack.end() ? Location{} : places[*own]);
    }
    return found;
}

std::string Executable::debug_ptx(uint32_t unit, const std::string& kernel) const try {
    return platform::read_text(folder() / device_code.debug_ptx_file(unit, kernel), limits::kLogBytes);
} catch (const InputError&) {
    return {};
}

}  // namespace wb::program
