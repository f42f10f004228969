#include "launch/guess/guess.hpp"

#include <algorithm>

#include "launch/guess/file_launch.hpp"
#include "launch/guess/search.hpp"
#include "text/text.hpp"

namespace wb::launch {
namespace {

using guess::Search;
using signature::Parameter;

// Empty if the file names none, or one that cannot be worked out.
std::string instance_in(const guess::HostLaunch& launch, const signature::Kernel& kernel) {
    std::string list;
    for (size_t i = 0; i < launch.template_tokens.size(); ++i) {
        const guess::Tokens tokens = launch.template_tokens[i];
        std::string words;
        for (const guess::Token token : tokens) words.append(words.empty() ? "" : " ").append(token);
        const bool is_number = launch.template_arguments[i].known() && words != "true" && words != "false";
        list += (i == 0 ? "" : ", ") + (is_number ? fmt::format("{:.0f}", launch.template_arguments[i].x) : words);
    }
    return list.empty() ? "" : fmt::format("{}<{}>", kernel.name.substr(0, kernel.name.find('<')), list);
}

// Returns the sizes of the buffers that the file allocates.
std::map<std::string, uint64_t> take_from_file(const guess::FileLaunch& file, const signature::Kernel& kernel,
                                               GuessedLaunch& launch) {
    LaunchOrigin& origin = launch.origin;
    const auto takes = [&](std::string_view part) {
        return !origin.chosen.contains(part) && origin.from_file.emplace(part).second;
    };
    const guess::HostLaunch& host = file.launch;
    if (const std::optional<Dim3> block = guess::as_extent(host.block); block && takes(kBlockPart))
        launch.config.shape.block = *block;
    if (const std::optional<Dim3> bytes = guess::as_extent(host.shared); bytes && takes(kSharedPart))
        launch.config.shared_bytes = bytes->x;
    if (origin.is_guess(kBlockPart)) return {};
    origin.kind = file.is_scaled || file.is_too_large ? LaunchOrigin::Kind::ScaledFile : LaunchOrigin::Kind::File;
    origin.line = host.line;
    if (const std::optional<Dim3> grid = guess::as_extent(host.grid); grid && !file.is_too_large && takes(kGridPart))
        launch.config.shape.grid = *grid;
    std::map<std::string, uint64_t> elements;
    for (size_t i = 0; i < kernel.parameters.size() && host.arguments.size() == kernel.parameters.size(); ++i) {
        const Parameter& parameter = kernel.parameters[i];
        const guess::HostValue& value = host.arguments[i];
        const bool is_real = parameter.scalar >= Scalar::Float;
        if (parameter.form == Parameter::Form::Number && value.known() &&
            std::abs(value.x) <= (is_real ? 1e30 : INT32_MAX) && (is_real || !file.is_too_large) &&
            (parameter.bytes >= 4 || std::abs(value.x) < 128) && takes(parameter.name))
            launch.config.arguments[parameter.name] =
                is_real ? fmt::format("{:.9g}", value.x) : fmt::format("{}", static_cast<int64_t>(value.x));
        const double count = value.allocated / size_of(parameter.scalar) / parameter.cells_each;
        if (parameter.form == Parameter::Form::Pointer && count >= 1 && !file.is_too_large &&
            (!parameter.points_to_struct || count == std::floor(count)) && takes(parameter.name))
            elements[parameter.name] = static_cast<uint64_t>(count);
    }
    return elements;
}

// A kernel that never asks which thread it is in is written for one, unless all that it does is to count.
void take_one_thread(Search& search) {
    const guess::Clues& clues = search.clues();
    const std::vector<Parameter>& parameters = search.kernel().parameters;
    if (std::ranges::count(clues.uses_thread, true) + std::ranges::count(clues.uses_block, true) != 0) return;
    const bool counts = std::ranges::any_of(parameters, [](const Parameter& p) { return p.use.atomic; }) ||
                        (parameters.size() == 1 && parameters[0].use.read && parameters[0].use.written &&
                         std::ranges::count(clues.tokens, "for") == 0);
    if (!search.start.origin.is_guess(kBlockPart) || !search.start.origin.is_guess(kGridPart)) return;
    search.start.config.shape = counts ? Shape{{4}, {32}} : Shape{};
    search.start.origin.from_file.insert({std::string(kGridPart), std::string(kBlockPart)});
}

}  // namespace

GuessedLaunch first_launch(compile::Compiler& compiler, const BuildPointer& build, GuessedLaunch start,
                           const std::stop_token& cancel) {
    start.origin = {.kind = LaunchOrigin::Kind::Guess, .chosen = start.origin.chosen};
    std::erase_if(start.config.arguments, [&](const auto& each) { return start.origin.is_guess(each.first); });
    try {
        auto search = std::make_unique<Search>(build, start, cancel);
        std::optional<guess::FileLaunch> file = file_launch(search->code(), search->kernel(), search->clues());
        const std::string instance = file && start.config.kernel.find('<') == std::string::npos
                                         ? instance_in(file->launch, search->kernel())
                                         : "";
        if (!instance.empty() && instance != search->kernel().name)
            if (const BuildPointer other = launch::build(compiler, start.config.source, instance, cancel);
                other->module) {
                start.config.kernel = instance;
                return first_launch(compiler, other, start, cancel);
            }
        std::map<std::string, uint64_t> elements;
        if (file) elements = take_from_file(*file, search->kernel(), search->start);
        take_one_thread(*search);
        GuessedLaunch best = search->best(elements).launch;
        if (best.origin.kind == LaunchOrigin::Kind::Guess) best.origin.from_file.erase(std::string(kGridPart));
        return best;
    } catch (const InputError&) {
        return start;  // the launch will say that there is no such kernel
    } catch (const Unsupported&) {
        return start;  // or that an argument cannot be made
    }
}

GuessedLaunch best_launch(const BuildPointer& build, const GuessedLaunch& start, const std::stop_token& cancel) {
    Search search(build, start, cancel);
    take_one_thread(search);
    return search.best().launch;
}

LaunchConfig with_fitting_buffers(const BuildPointer& build, const LaunchConfig& config) {
    constexpr uint64_t kMaxCells = 1 << 18;
    if (config.extent.count() > kMaxCells) return config;
    GuessedLaunch start{config,
                        {.chosen = {std::string(kGridPart), std::string(kBlockPart), std::string(kBufferPart)}}};
    if (config.shared_bytes) start.origin.chosen.emplace(kSharedPart);
    for (const auto& [name, text] : config.arguments) start.origin.chosen.insert(name);
    try {
        Search search(build, start, {});
        const guess::Trial inferred = search.judge(start);
        if (!inferred.ran || inferred.misfits == 0) return config;
        const guess::Trial best = search.best();
        return best.ran && best.misfits < inferred.misfits ? best.launch.config : config;
    } catch (const Unsupported&) {
        return config;
    }
}

}  // namespace wb::launch
