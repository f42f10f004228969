// `warpbook nvcc`. What nvcc says comes first and as it is, so that editors and build systems can read it.
#include "program/nvcc.hpp"

#include <re2/re2.h>

#include "cli/commands.hpp"
#include "cli/problems.hpp"
#include "platform/parallel.hpp"
#include "platform/process.hpp"
#include "platform/supervise.hpp"
#include "text/encoding.hpp"
#include "text/text.hpp"
#include "trace/limits.hpp"

namespace wb::cli {
namespace {

namespace fs = std::filesystem;
using Goal = program::NvccCommand::Goal;

class NvccCall {
public:
    explicit NvccCall(const program::NvccCommand& command)
        : command_(command), nvcc_(command, {.folder = fs::current_path(), .is_part_of_build = true}) {}

    std::string toolkit() { return nvcc_.toolkit(); }

    fs::path output() const {
        const char* usual = command_.goal == Goal::Archive      ? "a.a"
                            : command_.goal == Goal::DeviceLink ? "a_dlink.o"
                                                                : "a.out";
        return fs::path(command_.output_folder) / (command_.output.empty() ? usual : command_.output);
    }

    int build() {
        if (const std::string cache = platform::cache_folder();
            std::ranges::count(command_.sources, "CMakeCUDACompilerId.cu") != 0 &&
            (cache.find(' ') != std::string::npos || !platform::is_plain_path(cache)))
            throw InputError(
                tr("CMake cannot use the libraries in {}, since that path has a space or a special character. "
                   "Let the environment variable XDG_CACHE_HOME name another folder.",
                   cache));
        if (!is_for_warpbook()) return report(nvcc_.hand_on());
        if (!command_.old_architecture.empty() && !command_.sources.empty())
            note("warpbook", tr("CUDA 13 does not build for `{}`, so the code is built for `sm_{}`.",
                                command_.old_architecture, command_.target()));
        std::vector<fs::path> objects;
        for (const fs::path source : command_.sources) {
            const fs::path name = source.stem() += ".o";
            objects.push_back(command_.goal != Goal::Objects ? nvcc_.new_folder() / name
                              : command_.output.empty()      ? command_.output_folder / name
                                                             : output());
        }
        std::vector<program::CompiledObject> compiled(objects.size());
        platform::in_parallel(objects.size(), [&](size_t i) {
            compiled[i] = nvcc_.compile(command_.sources[i], std::nullopt, objects[i]);
        });
        for (const program::CompiledObject& each : compiled)
            if (const int status = report(each); status != 0) return status;
        return command_.goal == Goal::Objects ? kAllIsWell : report({nvcc_.link(objects, output())});
    }

private:
    // A command that nvcc will refuse is handed on too, so that the words are nvcc's.
    bool is_for_warpbook() const {
        if (command_.goal == Goal::Other || !command_.strays.empty()) return false;
        if (command_.goal != Goal::Objects) return !command_.sources.empty() || !command_.objects.empty();
        return command_.sources.size() == 1 || (!command_.sources.empty() && command_.output.empty());
    }

    static void note(const std::string& where, const std::string& text) {
        fmt::print(stderr, "{}: note: {}\n", where, text);
    }

    int report(const program::CompiledObject& step) {
        std::string log = step.result.log;
        if (!command_.has_flag(R"((^|[ ,])(-v|--verbose|-res-usage|--resource-usage)($|[ ,]))"))
            log = program::without_statistics(log);
        // CMake learns from these lines where the toolkit and its headers are.
        const auto set_line = [&](const std::string& start, const char* form) {
            if (const size_t at = log.find(start); at != std::string::npos)
                log.replace(at, log.find('\n', at) - at, start + fmt::format(fmt::runtime(form), toolkit()));
        };
        set_line("#$ TOP=", "{}");
        set_line("#$ INCLUDES=", R"("-I{}/include")");
        fmt::print("{}", step.result.output);
        fmt::print(stderr, "{}", original_bytes(log));
        if (!step.result.ok()) return explain_failure(step);
        for (const program::OldNameUse& use : step.record.old_names)
            if (use.line != 0)
                note(fmt::format("{}:{}", fs::path(use.file).filename().native(), use.line),
                     program::title_of_old_name(use.name) + "\n  " + program::todays_spelling(use.name));
        if (!step.record.old_standard.empty())
            note("warpbook", program::note_on_standard(step.record.old_standard, step.record.standard));
        return kAllIsWell;
    }

    static int explain_failure(const program::CompiledObject& step) {
        if (const std::string refusal = program::refusal_in(step.result.log); !refusal.empty())
            throw InputError(refusal);
        const auto source = step.record.files.empty() ? program::ObjectRecord::File() : step.record.files.front();
        explain::Explanation explanation = explain::explain(step.result.log, source.text, source.name);
        explanation.unrecognised.clear();
        if (!explanation.empty()) fmt::print(stderr, "\n{}\n\n", tr("Warpbook explains:"));
        print_problems(explanation, source.text, stderr);
        return step.result.status;
    }

    const program::NvccCommand& command_;
    program::Nvcc nvcc_;
};

}  // namespace

bool is_built_program(const std::string& file) { return program::is_built_program(file); }

int nvcc(std::span<const std::string> arguments) {
    program::NvccCommand command;
    program::add_nvcc_words(command, arguments);
    platform::catch_interrupts();
    std::vector<std::string> program = command.run_arguments;
    try {
        NvccCall call(command);
        if (command.has_flag("^--print-toolkit$")) {
            fmt::print("{}\n", call.toolkit());
            return kAllIsWell;
        }
        const int status = call.build();
        if (status != 0 || !command.runs || command.goal != Goal::Program) return status;
        program.insert(program.begin(), "." / call.output());
    } catch (const platform::Cancelled&) {
        return platform::kBySignal + platform::interrupt_caught();
    }
    std::fflush(stdout);
    platform::replace_process(program);
}

}  // namespace wb::cli
