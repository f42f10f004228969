#include "ui/explore/data_files.hpp"

#include "launch/data/data_file.hpp"
#include "launch/data/follow_data.hpp"
#include "text/encoding.hpp"
#include "text/text.hpp"

namespace wb::ui {
namespace {

bool is_picture_file(const std::filesystem::path& file) {
    return std::ranges::count(launch::kPictureExtensions, extension_of(file.string())) != 0;
}

launch::LaunchResultPointer launch_with_kernel(ExploreContext& state) {
    launch::LaunchResultPointer result = state.book.pipeline.result();
    if (state.book.config().captured) throw InputError(tr("This launch gets its data from the program."));
    if (!result || result->kernel == nullptr)
        throw InputError(tr("Data can be given once there is a kernel that compiles."));
    return result;
}

void give_file(ExploreContext& state, const launch::LaunchResult& result, const std::string& name,
               const std::filesystem::path& file, const launch::SharedData& data) {
    state.book.change([&](launch::LaunchConfig& next) {
        // So that a file which has been saved again keeps its name.
        next.arguments.erase(name);
        const std::string kept_as = launch::add_file(next, file, data);
        if (data.file->is_picture())
            launch::give_picture(next, result, name, kept_as);
        else
            launch::give_numbers(next, result, name, launch::FileFill{kept_as}.text());
    });
    state.data_panel.wants_opening = true;
}

// The built-in kernels that come first read nothing, and a picture that is dropped on one should still be seen.
launch::LaunchResultPointer follow_picture_example(ExploreContext& state) {
    for (const workbook::Example& example : workbook::examples()) {
        const launch::LaunchConfig& config = example.start.config;
        for (const auto& [name, text] : config.arguments)
            if (launch::FileFill::in_argument(text)) {
                state.follow(example, example.start);
                return launch::Launcher().launch(launch::precompiled_build(config.source), config);
            }
    }
    return launch_with_kernel(state);
}

void ask_for_file(ExploreContext& state, const std::string& name, std::string title, const auto& extensions,
                  launch::SharedData (*read)(const std::filesystem::path&)) {
    state.backend.file_picker().ask_to_open(
        {std::move(title), {extensions.begin(), extensions.end()}, [&state, name, read](const auto& file) {
             give_file(state, *launch_with_kernel(state), name, file, read(file));
         }});
}

}  // namespace

bool is_data_file(const std::filesystem::path& file) {
    const std::string extension = extension_of(file.string());
    return is_picture_file(file) || extension == ".csv" || extension == ".tsv";
}

void open_data_file(ExploreContext& state, const std::filesystem::path& file) {
    const bool is_picture = is_picture_file(file);
    const launch::SharedData data = is_picture ? launch::read_picture_file(file) : launch::read_table_file(file);
    const launch::LaunchResultPointer latest = state.book.pipeline.result();
    const bool reads_nothing =
        !latest || (latest->kernel != nullptr && launch::likely_input(state.book.config(), *latest, true).empty());
    const bool to_example = is_picture && reads_nothing && workbook::is_built_in(state.book.config().source);
    const launch::LaunchResultPointer result = to_example ? follow_picture_example(state) : launch_with_kernel(state);
    const std::string name = launch::likely_input(state.book.config(), *result, is_picture);
    if (name.empty())
        throw InputError(tr("{} reads no buffer, so it has no use for {}. Open a kernel that has an input first.",
                            result->kernel->name, as_utf8(file.filename().string())));
    give_file(state, *result, name, file, data);
}

void ask_for_table(ExploreContext& state, const std::string& name) {
    ask_for_file(state, name, tr("Choose a CSV file for {}", name), launch::kTableExtensions, launch::read_table_file);
}

void ask_for_picture(ExploreContext& state, const std::string& name) {
    ask_for_file(state, name, tr("Choose a picture for {}", name), launch::kPictureExtensions,
                 launch::read_picture_file);
}

}  // namespace wb::ui
