#include "launch/guess/search.hpp"

#include <algorithm>
#include <charconv>

#include "launch/arguments.hpp"
#include "text/source.hpp"
#include "text/text.hpp"

namespace wb::launch::guess {
namespace {

using signature::Parameter;

std::optional<int64_t> number_in(const LaunchConfig& config, const Parameter& parameter) {
    const auto given = config.arguments.find(parameter.name);
    const std::string text = given != config.arguments.end() ? given->second : infer_argument(parameter, config.extent);
    int64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc{} && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

bool has_shape(const BufferShape& shape, Dim3 extent, uint32_t cells_each) {
    for (int axis = 0; axis < 3; ++axis)
        if ((axis < std::ssize(shape) ? shape[static_cast<size_t>(axis)].value : 1) !=
            uint64_t{extent[axis]} * (axis == 0 ? cells_each : 1))
            return false;
    return true;
}

// A launch must not win by doing next to nothing.
bool is_better(const Trial& trial, size_t count, const Trial& best, size_t best_count) {
    if (trial.ran != best.ran) return trial.ran;
    if (count != best_count) return count < best_count && trial.coverage >= std::min(best.coverage, 0.7) / 2;
    return count == 0 && trial.coverage > best.coverage + 0.15;
}

}  // namespace

Search::Search(BuildPointer build, GuessedLaunch first, std::stop_token cancel)
    : start(std::move(first)),
      build_(std::move(build)),
      cancel_(std::move(cancel)),
      kernel_(build_->kernel(start.config.kernel)),
      code_(build_->request.source.text),
      clues_(clues_of(code_, *build_, kernel_)) {}

GuessedLaunch Search::with_numbers(const Clues& clues, const Plan& plan) const {
    GuessedLaunch launch = start;
    LaunchConfig& config = launch.config;
    LaunchOrigin& origin = launch.origin;
    config.shape = plan.shape;
    config.extent = plan.extent;
    origin.whole_blocks = clues.needs_whole_blocks && origin.is_guess(kBufferPart) &&
                          std::ranges::any_of(clues.sizes, [](const Size& size) { return !size.value; });
    if (origin.is_guess(kSharedPart)) config.shared_bytes.reset();
    std::erase_if(config.arguments, [&](const auto& each) { return origin.is_guess(each.first); });
    std::erase_if(origin.follows, [&](const auto& each) { return origin.is_guess(each.first); });
    for (const Parameter& parameter : kernel_.parameters) {
        const std::string& name = parameter.name;
        if (!is_integer(parameter) || origin.chosen.contains(name)) continue;
        const auto size = std::ranges::find(plan.sizes, name, &Size::name);
        const auto follows = plan.follows.find(name);
        std::optional<int> axis;
        std::optional<int64_t> value;
        if (size != plan.sizes.end()) {
            value = size->value;
            if (follows != plan.follows.end()) axis = follows->second;
        } else if (!origin.is_guess(name)) {
            continue;
        } else if (clues.small_numbers.contains(name)) {
            value = clues.small_numbers.at(name);
        } else if (std::ranges::count(clues.row_lengths, name) != 0) {
            const auto pointer = std::ranges::find_if(kernel_.parameters, is_pointer);
            const bool in_bytes = pointer != kernel_.parameters.end() &&
                                  std::ranges::count(clues.tokens, "char") != 0 && is_named_like(name, ".*pitch.*");
            value = int64_t{plan.extent.x} * (in_bytes ? size_of(pointer->scalar) * pointer->cells_each : 1);
            if (*value == plan.extent.x) axis = 0;
        }
        if (!value) continue;
        config.arguments[name] = std::to_string(*value);
        if (axis && std::cmp_equal(*value, *axis == LaunchOrigin::kAllAxes ? plan.extent.count() : plan.extent[*axis]))
            origin.follows[name] = *axis;
    }
    return launch;
}

Trial Search::try_plan(const Clues& clues, const Plan& plan, const Settled& settled) {
    GuessedLaunch launch = with_numbers(clues, plan);
    const BufferSizes sizes(clues, plan, settled);
    const auto give = [&](const Parameter& pointer, const BufferShape& shape) {
        const bool is_inferred = has_shape(shape, plan.extent, pointer.cells_each) ||
                                 (shape.size() == 1 && plan.extent.rank() > 1 &&
                                  cells_in(shape) == plan.extent.count() * pointer.cells_each);
        if (!is_inferred || fill_for(pointer).starts_with("=random"))
            launch.config.arguments[pointer.name] = buffer_text(pointer, shape, fill_for(pointer));
    };
    for (const Parameter& pointer : kernel_.parameters)
        if (elements_.contains(pointer.name)) give(pointer, sizes.exactly(pointer, elements_.at(pointer.name)));
    const std::map<std::string, uint64_t> reached = reach(launch.config, 2 * sizes.largest_product());
    for (const Parameter& pointer : kernel_.parameters)
        if (reached.contains(pointer.name))
            if (const std::optional<BufferShape> shape = sizes.meant(pointer, reached.at(pointer.name)))
                give(pointer, *shape);
    Trial best = judge(launch);
    // Dynamic shared memory may hold more than one array.
    const uint64_t threads = plan.shape.block.count();
    for (uint64_t bytes = 16 * threads;
         best.leaves_shared && launch.origin.is_guess(kSharedPart) && std::ranges::count(clues.tokens, "extern") != 0 &&
         bytes <= std::min<uint64_t>(64 * threads, analysis::kMaxSharedBytes);
         bytes *= 2) {
        launch.config.shared_bytes = static_cast<uint32_t>(bytes);
        if (Trial trial = judge(launch); trial.ran && !trial.leaves_shared) best = std::move(trial);
    }
    return best;
}

Trial Search::best_with(const Clues& clues, const BlockChoice& choice, const Settled& settled) {
    std::optional<Trial> best;
    std::vector<GuessedLaunch> tried;
    for (const Plan& plan : plans_for(clues, choice, settled)) {
        if (best && (best->is_good() || is_spent())) break;
        const GuessedLaunch numbers = with_numbers(clues, plan);
        if (std::ranges::count(tried, numbers.config, &GuessedLaunch::config) != 0) continue;
        tried.push_back(numbers);
        Trial trial = try_plan(clues, plan, settled);
        // Sizes that only lessen the findings are no nearer to what was meant.
        if (!best || is_better(trial, trial.findings == 0 ? 0 : 1, *best, best->findings == 0 ? 0 : 1))
            best = std::move(trial);
    }
    return *best;
}

// Counting from 0 is no good for numbers that choose one of a few bins.
void Search::try_other_contents(Trial& best) {
    for (const bool fractions : {false, true}) {
        if (!best.ran || best.misfits == 0 || is_spent() || !lines_with(start.config.source.text, "volatile").empty())
            return;
        GuessedLaunch launch = best.launch;
        for (const Parameter& pointer : kernel_.parameters) {
            if (!is_pointer(pointer) || launch.origin.chosen.contains(pointer.name) || fill_for(pointer) != "=iota" ||
                pointer.points_to_struct)
                continue;
            if (fractions && pointer.scalar < Scalar::Float) continue;
            std::string& text =
                launch.config.arguments.try_emplace(pointer.name, infer_argument(pointer, launch.config.extent))
                    .first->second;
            text = text.substr(0, text.find(']') + 1) + (fractions ? "=random(0.0,0.99)" : "=random(1,7)");
        }
        if (launch == best.launch) continue;
        if (Trial trial = judge(launch);
            trial.ran && trial.misfits == 0 && trial.findings < best.findings && trial.coverage > best.coverage - 0.3)
            best = std::move(trial);
    }
}

// Gives the sizes that are not ours to choose their values.
Settled Search::settle(Clues& clues) const {
    const LaunchConfig& config = start.config;
    const LaunchOrigin& origin = start.origin;
    Settled settled;
    if (!origin.is_guess(kGridPart)) settled.grid = config.shape.grid;
    if (!origin.is_guess(kBufferPart)) settled.extent = config.extent;
    for (const Parameter& parameter : kernel_.parameters) {
        const std::optional<int64_t> value = is_integer(parameter) ? number_in(config, parameter) : std::nullopt;
        if (!value) continue;
        const Dim3 extent = config.extent;
        const bool is_buffers =
            settled.extent && *value > 1 &&
            (origin.follows.contains(parameter.name) || !config.arguments.contains(parameter.name)) &&
            (std::cmp_equal(*value, extent.count()) || *value == extent.x || *value == extent.y || *value == extent.z);
        const auto size = std::ranges::find(clues.sizes, parameter.name, &Size::name);
        if (size != clues.sizes.end() && (is_buffers || !origin.is_guess(parameter.name))) size->value = value;
        // Any number that is not a guess may be a factor of a buffer's size.
        if (size == clues.sizes.end() && !origin.is_guess(parameter.name) &&
            (*value > 1 || clues.small_numbers.contains(parameter.name)))
            clues.small_numbers[parameter.name] = *value;
    }
    return settled;
}

Trial Search::best(const std::map<std::string, uint64_t>& elements) {
    elements_ = elements;
    Clues clues = clues_;
    const Settled settled = settle(clues);
    if (!start.origin.is_guess(kBlockPart)) {
        const Dim3 block = start.config.shape.block;
        if (analysis::find_illegal({settled.grid.value_or(Dim3{}), block}, 0)) return {start};
        const auto known = std::ranges::find(clues.blocks, block, &BlockChoice::block);
        clues.blocks = {known != clues.blocks.end() ? *known : BlockChoice{block, block}};
    }
    std::optional<Trial> best;
    for (const BlockChoice& choice : clues.blocks) {
        if (best && (best->is_good() || is_spent())) break;
        Trial trial = best_with(clues, choice, settled);
        // A small block must not win because it has too few threads to race.
        const auto count = [&](const Trial& each) {
            return choice.block.count() > kWarpSize ? each.findings : each.misfits;
        };
        const bool hides_races =
            best && choice.block.count() <= kWarpSize && best->misfits == 0 && best->findings > trial.findings;
        if (!best || (!hides_races && is_better(trial, count(trial), *best, count(*best)))) best = std::move(trial);
    }
    try_other_contents(*best);
    return *best;
}

GuessedLaunch Search::padded() {
    GuessedLaunch launch = start;
    const LaunchResultPointer result = run(start.config);
    if (!result->ran() || !start.origin.is_guess(kBufferPart)) return launch;
    const std::map<std::string, uint64_t> reached = reach(start.config, 4 * start.config.extent.count());
    const bool is_told_size = !clues_.sizes.empty();
    const auto is_window = [](std::string_view name) {
        return is_named_like(name, "r|.*(radius|halo|mask|filter|window|taps).*");
    };
    const bool has_window =
        !clues_.needs_whole_blocks && (std::ranges::any_of(clues_.constant_names, is_window) ||
                                       std::ranges::any_of(kernel_.parameters, is_window, &Parameter::name));
    for (const Fault& fault : result->traced.trace.faults) {
        if (fault.kind != FaultKind::OutOfBounds || fault.offset < 0 || !reached.contains(fault.subject)) continue;
        const Parameter& pointer = *std::ranges::find(kernel_.parameters, fault.subject, &Parameter::name);
        const uint64_t cells = reached.at(pointer.name) * pointer.cells_each;
        // A kernel that knows the size must keep to it, unless it reads a window that is meant to have a margin.
        const bool has_margin =
            has_window && !pointer.use.written && cells > fault.extent / size_of(pointer.scalar) + 1 &&
            std::ranges::none_of(result->traced.trace.faults, [](const Fault& each) {
                return each.kind == FaultKind::OutOfBounds && (each.offset < 0 || each.actor.access != Access::Read);
            });
        if (!is_told_size || has_margin)
            launch.config.arguments[pointer.name] = buffer_text(pointer, {{std::to_string(cells)}}, fill_for(pointer));
    }
    return launch;
}

}  // namespace wb::launch::guess
