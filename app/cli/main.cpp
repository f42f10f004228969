// warpbook: the command line. The window is a program of its own, so that this one starts without graphics libraries.
#include <CLI/CLI.hpp>
#include <csignal>

#include "cli/commands.hpp"
#include "compile/choice.hpp"
#include "course/pack.hpp"
#include "journal/run_plan.hpp"
#include "launch/data/data_file.hpp"
#include "platform/system.hpp"
#include "text/text.hpp"
#include "trace/limits.hpp"
#include "translations/languages.hpp"
#include "workbook/link.hpp"
#include "workbook/slide.hpp"

namespace wb::cli {
namespace {

[[noreturn]] void open_window(const std::string& file) {
    std::error_code too_long;
    const bool is_link = workbook::is_link(file) && !std::filesystem::exists(file, too_long);
    if (is_link)
        workbook::read_link(file);
    else if (extension_of(file) == ".zip")
        course::read_pack(file);
    else if (std::ranges::count(launch::kPictureExtensions, extension_of(file)) != 0)
        platform::read_bytes(file, launch::kMaxPictureBytes);
    else if (!file.empty() && !std::filesystem::is_directory(file) && !is_built_program(file))
        platform::read_text(file, limits::kLogBytes);
    if (!platform::has_display())
        throw InputError(
            tr("There is no display to open the window on. The command line works without one:\n"
               "  warpbook trace kernels/tutorial.cu --grid 1 --block 32,32\n"
               "  warpbook --help"));
    std::vector<std::string> command = {platform::program_path("warpbook-window")};
    if (!file.empty()) command.push_back(is_link ? file : std::filesystem::absolute(file).string());
    setenv(compile::kCompilerVariable, compile::is_clang_chosen() ? "clang" : "nvidia", 1);
    platform::replace_process(command);
}

void add_language(CLI::App& command) {
    command
        .add_option_function<std::string>(
            "--lang", [](const std::string& code) { set_language(translations::language(code)); },
            tr("The language to answer in, if not the system's"))
        ->check(CLI::IsMember(translations::language_codes()));
}

void add_compiler(CLI::App& command) {
    command
        .add_option_function<std::string>(
            "--compiler", [](const std::string& name) { compile::choose_clang(name == "clang"); },
            tr("clang compiles kernels as the browser version does"))
        ->check(CLI::IsMember({"nvidia", "clang"}));
}

void add_detail(CLI::App& trace, DetailOptions& o) {
    CLI::App& group = *trace.add_option_group(tr("Going deeper"));
    group.add_option("--why", o.why, tr("Show how the threads that wrote a cell worked out its index"))
        ->type_name("NAME[CELL]");
    group.add_option("--sources", o.sources, tr("List the input cells that a cell's value was computed from"))
        ->type_name("NAME[CELL]");
    CLI::Option* variables =
        group.add_option("--variables", o.variables, tr("Show one thread's parameters and local variables"))
            ->type_name("THREAD");
    variables->needs(
        group.add_option("--at", o.at, tr("With --variables: just before it comes to this line for the Nth time"))
            ->type_name("LINE[:N]")
            ->needs(variables));
    group.add_option("--memory", o.memory, tr("Show one buffer or shared array, from a replay"))->type_name("NAME");
    group.add_flag("--reads", o.reads, tr("With --why or --memory: reads in the place of writes"));
    group.add_option("--in-block", o.in_block, tr("With --why, --sources or --memory: whose shared memory"))
        ->type_name("N");
    group.add_option("--until", o.until, tr("With --memory: stop after this many steps"))->type_name("STEP");
    group.add_flag("--steps", o.steps, tr("List which lanes ran which line, in order"));
    group.add_flag("--counters", o.counters, tr("Count warps, sectors and bank conflicts for each line"));
    group.add_flag("--schedules", o.schedules, tr("Run each race in two legal orders"));
    group.add_option("--card", o.gpu_model, tr("Give the occupancy on this card"))->type_name("NAME");
    group.add_flag("--ptx", o.ptx, tr("Show the PTX"));
}

void add_export(CLI::App& trace, TraceOptions& o) {
    CLI::App& group = *trace.add_option_group(tr("Exporting"));
    CLI::Option* file =
        group
            .add_option(
                "--export", o.export_to,
                tr("Write a picture (.png, .svg), a web page (.html) or a program (.cu; for OpenCL, .c or .cpp)"))
            ->type_name("OUT");
    group.add_flag("--force", o.force, tr("Replace OUT even if Warpbook did not make it"))->needs(file);
    group.add_option("--colour", o.colour, tr("What the colours of the picture stand for"))
        ->check(CLI::IsMember(std::vector<std::string>(view::kColourNames.begin(), view::kColourNames.end())))
        ->needs(file);
    group.add_option("--layout", o.layout, tr("Show all memory, one array, or an array round by round"))
        ->check(CLI::IsMember(std::vector<std::string>(view::kLayoutNames.begin(), view::kLayoutNames.end())))
        ->needs(file);
    group.add_option("--cells", o.cells, tr("What the cells of the picture show"))
        ->check(CLI::IsMember(std::vector<std::string>(view::kContentNames.begin(), view::kContentNames.end())))
        ->needs(file);
    group.add_flag("--overlay", o.overlay, tr("Lay the colours of the threads over an image"))->needs(file);
    group.add_option("--reference", o.reference, tr("Mark the cells that differ from the result of this other kernel"))
        ->type_name("KERNEL")
        ->needs(file);
    group.add_option("--theme", o.theme, tr("The theme of the picture"))
        ->check(CLI::IsMember({"light", "dark"}))
        ->needs(file);
}

CLI::App* add_trace(CLI::App& app, TraceOptions& o) {
    constexpr uint32_t kMaxRepeats = 100'000;
    CLI::App* command = app.add_subcommand("trace", tr("Launch a kernel and report which thread wrote each cell"));
    command->add_option("KERNEL", o.file, tr("A .cu file, or an OpenCL .cl file"))->required();
    command->add_option("--grid", o.grid, tr("Blocks in the grid; for OpenCL, the number of work-groups"))
        ->type_name("X[,Y[,Z]]")
        ->required();
    command->add_option("--block", o.block, tr("Threads in each block; for OpenCL, the local size"))
        ->type_name("X[,Y[,Z]]")
        ->required();
    command
        ->add_option("--arg", o.arguments,
                     tr("The next parameter: a number, or a buffer such as int[64], float[8x8]=iota or int[4]=0. "
                        "Inferred if none is given"))
        ->type_name("SPEC")
        ->allow_extra_args(false);
    command
        ->add_option("--symbol", o.symbols,
                     tr("Fill a __constant__ or __device__ variable, as in F=iota or F={{1,2,1}}"))
        ->type_name("NAME=FILL")
        ->allow_extra_args(false);
    command->add_option("--kernel", o.kernel, tr("Which kernel, if the file has several; a template as sum<float>"))
        ->type_name("NAME");
    command->add_option("--shared", o.shared_bytes, tr("Dynamic shared memory for each block"))->type_name("BYTES");
    command->add_option("--engine", o.engine, tr("auto adds a usable GPU to the CPU engine"))
        ->check(CLI::IsMember({"auto", "cpu", "gpu"}));
    command->add_option("--seed", o.seed, tr("Shuffle the order of blocks, warps and atomics; 0 keeps it"))
        ->type_name("N");
    command
        ->add_option("--arch", o.architecture,
                     tr("The GPU architecture to compile for, as nvcc's -arch; sm_75 by default"))
        ->type_name("sm_NN");
    command->add_option("--repeat", o.repeat, tr("Launch this often, and report the median time"))
        ->type_name("N")
        ->check(CLI::Range(1U, kMaxRepeats));
    command->add_flag("--no-checks", o.no_checks, tr("Do not look for races or reads of unwritten memory"));
    CLI::Option* json = command->add_flag("--json", o.json, tr("Print JSON"));
    command->add_flag("--no-cells", o.no_cells, tr("Leave the per-cell arrays out of the JSON"))->needs(json);
    add_language(*command);
    add_compiler(*command);
    add_detail(*command, o.detail);
    add_export(*command, o);
    return command;
}

CLI::App* add_explain(CLI::App& app, ExplainOptions& o) {
    CLI::App* command = app.add_subcommand("explain", tr("Explain the errors in a compiler's output"));
    command->add_option("LOG", o.log, tr("A file, or - for standard input"));
    command->add_option("--source", o.source, tr("The file that was compiled, to quote its lines"))->type_name("FILE");
    command
        ->add_option("--symptom", o.symptom,
                     tr("Read no log, and show the guide for a program that goes wrong with no message"))
        ->type_name("NAME");
    add_language(*command);
    command->add_flag("--json", o.json, tr("Print JSON"));
    return command;
}

// nvcc's options are not spelled as CLI11's are, so this only describes them, and run_program reads them.
void describe_run(CLI::App& app) {
    CLI::App* command = app.add_subcommand("run", tr("Build a whole program with nvcc, and run it on a simulated GPU"));
    command->usage("warpbook run [OPTIONS] PROGRAM.cu... [-- ARGS]");
    command->add_flag("--no-checks", tr("Run faster, without looking for races or reads of unwritten memory"));
    command->add_option("--seed")
        ->description(tr("Shuffle the order of blocks, warps and atomics; 0 keeps it"))
        ->type_name("N");
    command->add_flag("--timeline", tr("List the allocations, copies and launches"));
    command->add_flag("--on-gpu", tr("Repeat the launches on this computer's GPU, and compare"));
    add_language(*command);
    command->footer(tr("nvcc's options are taken too, and so is a program that warpbook nvcc has built."));
    app.add_subcommand("nvcc", tr("Take nvcc's own command line, and build programs that run on a simulated GPU"));
}

CLI::App* add_check(CLI::App& app, CheckOptions& o) {
    CLI::App* command = app.add_subcommand("check", tr("Grade answers to a lesson"));
    command->add_option("LESSON", o.lesson, tr("The name of a built-in lesson, or the folder of any"))->required();
    command
        ->add_option("FILE", o.files, tr("One answer in each; or one folder or zip file with those of a whole class"))
        ->required();
    command->add_option("--feedback", o.feedback, tr("Write a web page for each student into this folder"))
        ->type_name("FOLDER");
    command->add_option("--gradescope", o.gradescope, tr("Mark one student, and write Gradescope's results.json"))
        ->type_name("OUT");
    command->add_flag("--csv", o.csv, tr("Print CSV"))->excludes(command->add_flag("--json", o.json, tr("Print JSON")));
    command->add_option("--seed", o.seed, tr("Draw the same data and orders as last time"))->type_name("N");
    command->add_flag("--run-programs", o.run_programs,
                      tr("Let answers that are whole programs run, with your rights"));
    add_compiler(*command);
    add_language(*command);
    return command;
}

CLI::App* add_progress(CLI::App& app, ProgressOptions& o) {
    CLI::App* command =
        app.add_subcommand("progress", tr("Make a table of the progress files that a class has handed in"));
    command->add_option("FOLDER", o.place, tr("A folder or a zip file"))->required();
    command->add_flag("--csv", o.csv, tr("Print CSV"));
    add_language(*command);
    return command;
}

CLI::App* add_pack_command(CLI::App& app, const std::string& name, const std::string& about, PackOptions& o) {
    CLI::App* command = app.add_subcommand(name, about);
    command->add_option("PACK", o.place, tr("A folder with a pack.toml, or a zip file of one"))->required();
    command->add_flag("--run-programs", o.run_programs, tr("Let the pack's whole programs run, with your rights"));
    add_compiler(*command);
    add_language(*command);
    return command;
}

int run(int argc, char** argv) {
    std::signal(SIGXFSZ, [](int) {});  // so that a limit on the size of files is an error like a full disk
    platform::TemporaryFolder::sweep();
    set_language(translations::language(platform::system_language()));
    const std::vector<std::string> given(argv, argv + argc);
    // warpbook-nvcc is a link to this program, for those who can name a compiler but cannot give it a first argument.
    if (argc > 0 && given[0].ends_with("nvcc")) return nvcc(std::span(given).subspan(1));
    if (argc > 1 && given[1] == "nvcc") return nvcc(std::span(given).subspan(2));
    if (argc > 3 && given[1] == journal::kSuperviseCommand) return supervise(std::span(given).subspan(2));
    if (argc > 2 && given[1] == "run" && given[2] != "--help" && given[2] != "-h")
        return run_program(std::span(given).subspan(2));
    CLI::App app(tr("Warpbook shows which GPU thread wrote each cell. With no command it opens the window."),
                 "warpbook");
    app.footer(
        tr("In a checkout, ./warpbook test runs the tests and ./warpbook benchmark measures speed.\n"
           "Exit status: 0 all is well, 1 the code has a problem, 2 the call is unusable or the code unsupported."));
    app.set_version_flag("--version", "warpbook " WARPBOOK_VERSION);
    app.require_subcommand(0, 1);
    std::string file;
    app.add_option(
        "FILE", file,
        tr("Code, a workbook, a log, a pack of lessons, exported progress or a link, to open in the window"));
    add_compiler(app);
    TraceOptions trace_options;
    ExplainOptions explain_options;
    const CLI::App* trace_command = add_trace(app, trace_options);
    describe_run(app);
    const CLI::App* explain_command = add_explain(app, explain_options);
    CheckOptions check_options;
    const CLI::App* check_command = add_check(app, check_options);
    ProgressOptions progress_options;
    const CLI::App* progress_command = add_progress(app, progress_options);
    PackOptions pack;
    CLI::App* lessons_command = app.add_subcommand("lessons", tr("List the lessons"));
    lessons_command->add_option("PACK", pack.place, tr("A folder with a pack.toml, or a zip file of one"));
    add_language(*lessons_command);
    CLI::App* validate_command = add_pack_command(app, "validate", tr("Find the faults in a pack of lessons"), pack);
    validate_command->add_option("LESSON", pack.only, tr("Only these lessons"));
    CLI::App* handout_command =
        add_pack_command(app, "handout", tr("Make the students' copy of a pack, which holds no solutions"), pack);
    handout_command->add_option("OUT", pack.handout, tr("The zip file to write"))->required();
    handout_command->add_flag("--force", pack.force, tr("Replace OUT even if Warpbook did not make it"));
    add_language(*app.add_subcommand("install-nvcc", tr("Install nvcc and its host compiler into your cache")));
    add_language(*app.add_subcommand("doctor", tr("Say which compilers, GPU and OpenGL were found")));
    // To CLI11, nvcc's spelling would be four options of one letter. It takes the words from the back.
    std::vector<std::string> words(std::reverse_iterator(argv + argc), std::reverse_iterator(argv + 1));
    for (std::string& word : words)
        if (split(word, '=').front() == "-arch") word.insert(0, "-");
    try {
        app.parse(std::move(words));
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? kAllIsWell : kUnusable;
    }
    if (app.get_subcommands().empty()) open_window(file);
    if (!file.empty()) throw InputError(tr("'{}' is one argument too many.", file));
    if (app.got_subcommand("run")) return run_program({});
    if (trace_command->parsed()) return trace(trace_options);
    if (explain_command->parsed()) return explain_log(explain_options);
    if (check_command->parsed()) return check(check_options);
    if (progress_command->parsed()) return table_progress(progress_options);
    if (lessons_command->parsed()) return list_lessons(pack.place);
    if (validate_command->parsed()) return validate(pack);
    if (handout_command->parsed()) return handout(pack);
    return app.got_subcommand("install-nvcc") ? install_nvcc() : doctor();
}

}  // namespace
}  // namespace wb::cli

int main(int argc, char** argv) {
    try {
        const int status = wb::cli::run(argc, argv);
        // Grades that a full disk has swallowed must not pass for written.
        if (std::fflush(stdout) != 0)
            throw wb::InputError(wb::tr("Cannot write {}: {}.", "stdout", std::generic_category().message(errno)));
        return status;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "warpbook: %s\n", error.what());
        return wb::cli::kUnusable;
    }
}
