#include "fuzz/readers.hpp"

#include <algorithm>
#include <sstream>

#include "course/pack.hpp"
#include "engine/gpu/guards/instrument.hpp"
#include "grading/answer_file.hpp"
#include "grading/progress_table.hpp"
#include "journal/fat_binary.hpp"
#include "launch/arguments.hpp"
#include "launch/data/data_file.hpp"
#include "launch/data/given_cells.hpp"
#include "launch/launcher.hpp"
#include "platform/system.hpp"
#include "program/device_link.hpp"
#include "program/elf_file.hpp"
#include "program/nvcc_command.hpp"
#include "program/object_record.hpp"
#include "replay/variables.hpp"
#include "text/text.hpp"
#include "workbook/workbook_file.hpp"

namespace wb::test {
namespace {

namespace fs = std::filesystem;

const fs::path& scratch() {
    static const platform::TemporaryFolder folder;
    return folder.path();
}

// Inline assembly lets a learner write any PTX at all, so whatever is read is also run.
bool read_ptx(const std::string& text) {
    constexpr uint64_t kFewSteps = 3000;
    static launch::Launcher launcher;
    const launch::BuildPointer build = launch::build_from({{"kernel.cu"}}, {.ok = true, .ptx = text});
    const launch::LaunchResultPointer result =
        launcher.launch(build, {.shape = {{2}, {40}}, .extent = {64}, .step_budget = kFewSteps});
    if (!result->ran()) return false;
    gpu::instrument(*build->module);
    Trace trace;
    const replay::ReplayInput input{
        std::make_shared<cpu::Program>(cpu::decode(build->module, result->kernel->symbol, {.stepping = true})),
        result->launch, result->kernel->parameter_names(), kFewSteps};
    cpu::Engine().run(*input.program, input.launch, trace, {.step_budget = kFewSteps});
    variables_at(input, std::array<ThreadNumber, 2>{0, 79}, text.size() % 64);
    return true;
}

// The text stands for the source as well.
bool read_log(const std::string& text) {
    const explain::Explanation explanation = explain::explain(text, text.size() % 2 == 0 ? text : "");
    for (const explain::Problem& problem : explanation.problems) {
        if (problem.title().empty() || problem.explanation().empty() || problem.fix().empty())
            throw std::logic_error("a problem has no words");
        problem.lines();
        problem.repaired(text);
    }
    return !explanation.empty();
}

bool read_arguments(const std::string& text) {
    using Form = signature::Parameter::Form;
    bool accepted = false;
    const auto attempt = [&](auto read) {
        try {
            read();
            accepted = true;
        } catch (const InputError&) {
            return;
        }
    };
    attempt([&] { analysis::find_illegal({launch::parse_extent(text), launch::parse_extent(text)}, 0, {}); });
    const auto scalar = static_cast<Scalar>(text.size() % kScalarNames.size());
    for (const Form form : {Form::Number, Form::Pointer, Form::Struct, Form::Local})
        attempt([&] {
            const Launch launch{
                .arguments = {launch::parse_argument(text, {.name = "p", .form = form, .bytes = 24, .scalar = scalar},
                                                     {{{{2}, {3}}, "#define TILE 4\n", {{"n", 5}}}})}};
            analysis::require_within_limits(launch);
            for (const BufferSpec& spec : launch.buffers()) {
                const size_t cells = std::min<size_t>(spec.cells(), 64);
                Bytes bytes(cells * size_of(spec.type));
                fill_cells(spec, bytes, 0, cells);
            }
        });
    return accepted;
}

bool read_table(const std::string& text) {
    launch::given_cells({.fill = "csv(t)"}, static_cast<Scalar>(text.size() % kScalarNames.size()),
                        {{"t", launch::table_data(text, "t")}});
    return true;
}

// What opens must also be saved, and open again the same.
bool read_workbook(const std::string& text) {
    const fs::path file = scratch() / "a.warpbook";
    platform::write_text(file, text);
    workbook::WorkbookFile contents = workbook::read_workbook(file);
    platform::write_text(file, workbook::workbook_text(contents, workbook::Folders::Named));
    try {
        if (workbook::read_workbook(file) == contents) return true;
    } catch (const InputError& error) {
        throw std::logic_error(error.what());
    }
    throw std::logic_error("saving changed the workbook");
}

// Form feeds part pack.toml, lesson.toml and lesson.md.
bool read_lesson(const std::string& text) {
    const fs::path folder = scratch() / "lesson";
    if (fs::create_directory(folder))
        for (const char* name : {"kernel.cu", "solution.cu"}) platform::write_text(folder / name, "");
    std::vector<std::string_view> parts = split(text, '\f');
    parts.resize(3);
    platform::write_text(scratch() / "pack.toml", parts[0]);
    platform::write_text(folder / "lesson.toml", parts[1]);
    platform::write_text(folder / "lesson.md", parts[2]);
    const course::Pack pack = course::read_pack(scratch());
    for (const course::Lesson& lesson : pack.lessons) {
        pack.chapter_of(lesson).title.current();
        for (const course::Paragraph& paragraph : lesson.text().all()) paragraph.plain();
    }
    return pack.faults.empty();
}

// Each line is the name of a file in a class's zip file, and the whole text is what every one of them holds.
bool read_submissions(const std::string& text) {
    constexpr size_t kMaxFiles = 20;
    static const course::Lesson lesson{.start = {.config = {.source = {"kernel.cu"}}}};
    platform::ZipEntries entries;
    for (const std::string_view name : lines_of(text))
        if (entries.size() < kMaxFiles) entries[name] = name.ends_with('/') ? "" : text;
    platform::write_zip(scratch() / "class.zip", entries);
    const std::vector<grading::Submission> all = grading::read_class(scratch() / "class.zip");
    grading::ProgressTable::of(all).csv();
    for (const grading::Submission& submission : all) grading::answer_in(submission, lesson);
    return true;
}

// The bytes stand for a whole file, and for its section of records.
bool read_object(const std::string& bytes) {
    std::istringstream file(bytes);
    program::elf_section(file, program::kRecordSection);
    journal::ptx_in_fat_binary(bytes);
    return !program::read_records(bytes, "a.o").empty();
}

// A form feed parts two units.
bool link_units(const std::string& text) {
    const std::vector<std::string_view> parts = split(text, '\f');
    const std::vector<std::string> units = {std::string(parts.front()), std::string(parts.back())};
    return !program::kernels_in_ptx(program::link_ptx(units, text.size() % 2)).empty();
}

// The text stands for what the compiler said as well.
bool read_nvcc_words(const std::string& text) {
    program::headers_with(program::old_names_in(text));
    if (text.find("optf") != std::string::npos || text.find("options-file") != std::string::npos)
        return false;  // any file
    program::NvccCommand command;
    program::add_nvcc_words(command, program::words_of(text), scratch());
    return !command.sources.empty();
}

template <Reader Read>
bool refusing(const std::string& text) try {
    return Read(text);
} catch (const InputError&) {
    return false;
} catch (const Unsupported&) {
    return false;
}

}  // namespace

const std::map<std::string, Reader>& readers() {
    static const std::map<std::string, Reader> all = {{"ptx", refusing<read_ptx>},
                                                      {"log", read_log},
                                                      {"arguments", refusing<read_arguments>},
                                                      {"csv", refusing<read_table>},
                                                      {"workbook", refusing<read_workbook>},
                                                      {"lesson", refusing<read_lesson>},
                                                      {"submissions", refusing<read_submissions>},
                                                      {"object", refusing<read_object>},
                                                      {"units", refusing<link_units>},
                                                      {"nvcc", refusing<read_nvcc_words>}};
    return all;
}

}  // namespace wb::test
