#include "launch/data/follow_data.hpp"

#include <re2/re2.h>

#include "launch/arguments.hpp"
#include "launch/data/data_file.hpp"
#include "launch/data/given_cells.hpp"
#include "launch/data/roles.hpp"

namespace wb::launch {
namespace {

using signature::Parameter;

bool is_mask(const std::string& name) {
    static const RE2 form("(?i)f|.*(mask|filter|kernel|weight|coef|lut|palette).*", RE2::Latin1);
    return RE2::FullMatch(name, form);
}

BufferText given_text(const LaunchConfig& config, const std::string& name) {
    return BufferText::of(config.arguments.contains(name) ? config.arguments.at(name) : "");
}

class Follower {
public:
    Follower(LaunchConfig& config, const LaunchResult& result) : config_(config), kernel_(*result.kernel) {
        const std::string_view ptx = result.build->module->text;
        code_ = ptx.substr(std::min(ptx.find(".entry " + kernel_.symbol + "("), ptx.size()));
        code_ = code_.substr(0, code_.find(".entry ", 1));
        for (const Parameter& p : kernel_.parameters)
            if (p.form == Parameter::Form::Pointer && !is_mask(p.name)) buffers.push_back(&p);
    }

    std::vector<const Parameter*> buffers;  // that have an element for each of the data's

    const Parameter* buffer(const std::string& name) const {
        const auto found = std::ranges::find(buffers, name, &Parameter::name);
        return found != buffers.end() ? *found : nullptr;
    }

    // The first parameter with that role; empty if there is none.
    std::string named(Role role) const {
        for (const Parameter& p : kernel_.parameters)
            if (is_whole_number(p) && role_of(p.name) == role && (role != Role::Width || !is_k(p))) return p.name;
        return {};
    }

    std::string k() const {
        const auto found = std::ranges::find_if(kernel_.parameters, is_k);
        return found != kernel_.parameters.end() ? found->name : "";
    }

    bool has_rows() const { return uses("tid.y") || uses("ctaid.y") || !named(Role::Width).empty(); }

    void resize(Dim3 data) {
        config_.extent = has_rows() ? data : Dim3{static_cast<uint32_t>(data.count())};
        for (const Parameter& p : kernel_.parameters) {
            if (!is_whole_number(p)) continue;
            const Role role = role_of(p.name);
            // Beside a width, k is a filter's size.
            if (is_k(p) && !named(Role::Width).empty())
                config_.arguments.try_emplace(p.name, "3");
            else if (role >= Role::Width && role <= Role::Count)
                config_.arguments.erase(p.name);
        }
        cover(data);
    }

    void cover(Dim3 data) {
        constexpr uint32_t kSide = 16;
        Shape& shape = config_.shape;
        if (!uses("ctaid.x") || shape.block.count() == 0) return;
        if (uses("ctaid.y") && uses("tid.y") && shape.block.y == 1) shape.block = {kSide, kSide};
        if (!uses("tid.y") && !uses("tid.z")) shape.block = {static_cast<uint32_t>(shape.block.count())};
        const auto blocks = [](uint64_t size, uint32_t each) {
            return static_cast<uint32_t>((size + each - 1) / each);
        };
        shape.grid = uses("ctaid.y") ? Dim3{blocks(data.x, shape.block.x), blocks(data.y, shape.block.y)}
                                     : Dim3{blocks(data.count(), shape.block.x)};
    }

    // Keeps its type and its fill.
    void set_size(const Parameter& p, const std::string& size) {
        if (given_text(config_, p.name).has_data() || (size.empty() && !config_.arguments.contains(p.name))) return;
        BufferText text = given_text(config_, p.name);
        if (text.type.empty()) text = BufferText::of(infer_argument(p, {}));
        config_.arguments[p.name] = BufferText{std::string(name_of(p.scalar)), size, text.fill}.text();
    }

private:
    static bool is_whole_number(const Parameter& p) {
        return p.form == Parameter::Form::Number && p.scalar < Scalar::Float;
    }
    static bool is_k(const Parameter& p) { return is_whole_number(p) && (p.name == "k" || p.name == "K"); }
    bool uses(const std::string& special) const { return code_.find("%" + special) != std::string_view::npos; }

    LaunchConfig& config_;
    const signature::Kernel& kernel_;
    std::string_view code_;
};

// How many cells of each buffer the kernel uses for a pixel, from a launch with room for four. 0 for one that has
// nothing to do with pixels, such as a histogram.
std::map<std::string, uint32_t> cells_for_a_pixel(LaunchConfig trial, const LaunchResult& result) {
    constexpr Dim3 kTrial{64, 32};
    constexpr uint64_t kFewSteps = 2'000'000;
    Follower follower(trial, result);
    follower.resize(kTrial);
    for (const Parameter* p : follower.buffers)
        if (!given_text(trial, p->name).has_list())
            trial.arguments[p->name] = fmt::format("{}[{}]=1", name_of(p->scalar), 4 * kTrial.count());
    trial.checks = true;
    trial.step_budget = kFewSteps;
    const LaunchResultPointer tried = Launcher().launch(result.build, trial);
    std::map<std::string, uint32_t> cells;
    for (const Parameter* p : follower.buffers) cells[p->name] = p->cells_each;
    if (!tried->ran()) return cells;
    for (const BufferTrace& buffer : tried->traced.trace.buffers)
        if (const uint64_t end = buffer.touched.all().extent().end / size_of(buffer.spec.type); end != 0)
            cells[buffer.spec.name] = static_cast<uint32_t>((end + kTrial.count() / 2) / kTrial.count());
    return cells;
}

// C = A B, where A has m rows and k columns, and B has k rows and n columns.
bool follow_product(LaunchConfig& config, const LaunchResult& result, const std::string& name, Dim3 data) {
    Follower follower(config, result);
    const std::string m = follower.named(Role::Rows), n = follower.named(Role::SideOrCount), k = follower.k();
    std::vector<const Parameter*> matrices = follower.buffers;
    std::ranges::stable_partition(matrices, [](const Parameter* p) { return !p->use.written; });
    if (m.empty() || n.empty() || k.empty() || matrices.size() != 3) return false;
    const std::array<std::pair<std::string, std::string>, 3> sides = {{{k, m}, {n, k}, {n, m}}};
    for (const std::string& side : {m, n, k}) config.arguments.try_emplace(side, std::to_string(data.y));
    for (size_t i = 0; i < matrices.size(); ++i) {
        follower.set_size(*matrices[i], sides[i].first + " x " + sides[i].second);
        if (matrices[i]->name != name) continue;
        config.arguments[sides[i].first] = std::to_string(data.x);
        config.arguments[sides[i].second] = std::to_string(data.y);
    }
    config.extent = parse_extent(config.arguments[n] + "x" + config.arguments[m]);
    follower.cover(config.extent);
    return true;
}

}  // namespace

// Data that cannot be used stays in the launch, which then says why.
void give_numbers(LaunchConfig& config, const LaunchResult& result, const std::string& name,
                  const std::string& fill) try {
    config.arguments[name] = fill;
    config.files = files_in_use(config);
    Follower follower(config, result);
    const Parameter* given = follower.buffer(name);
    if (given == nullptr) return;
    Dim3 data = given_cells({.fill = fill}, Scalar::Double, config.files).extent;
    if (data.count() == 0 || follow_product(config, result, name, data)) return;
    for (const Parameter* p : follower.buffers) {
        if (p == given) break;
        if (!given_text(config, p->name).has_data()) continue;
        // A kernel with no rows most likely reads as many cells of each buffer.
        if (BufferText::of(fill).has_list() && !follower.has_rows() &&
            data.count() < config.extent.count() * given->cells_each)
            config.arguments[name] =
                BufferText{std::string(name_of(given->scalar)), size_text(config.extent, given->cells_each), fill}
                    .text();
        return;
    }
    if (data.x % given->cells_each == 0) data.x /= given->cells_each;
    follower.resize(data);
} catch (const InputError&) {
    return;
}

void give_picture(LaunchConfig& config, const LaunchResult& result, const std::string& name, const std::string& file,
                  std::optional<uint32_t> channels) {
    Dim3 size = find_file(config.files, file)->extent();
    Follower follower(config, result);
    if (follower.buffer(name) != nullptr) {
        if (const std::string count = follower.named(Role::Channels); !count.empty())
            config.arguments[count] = std::to_string(channels.value_or(3));
        const std::map<std::string, uint32_t> cells = cells_for_a_pixel(config, result);
        const uint32_t read = cells.at(name);
        if (!channels) channels = read == 3 || read == 4 ? read : 1;
        // A kernel that knows nothing of rows or channels treats every cell alike.
        if (read == 1 && !follower.has_rows()) size.x *= *channels;
        follower.resize(size);
        const std::string width = follower.named(Role::Width), height = follower.named(Role::Height);
        for (const Parameter* p : follower.buffers) {
            const uint32_t each = cells.at(p->name);
            if (each == 0) continue;
            follower.set_size(*p, each == p->cells_each             ? ""
                                  : width.empty() || height.empty() ? size_text(config.extent, each)
                                                                    : fmt::format("{}*{} x {}", width, each, height));
        }
    }
    config.arguments[name] = FileFill{file, channels.value_or(1)}.text();
    config.files = files_in_use(config);
}

std::string likely_input(const LaunchConfig& config, const LaunchResult& result, bool for_picture) {
    std::vector<std::string> inputs;
    for (const Parameter& p : result.kernel->parameters)
        if (p.form == Parameter::Form::Pointer && p.use.read && !p.use.atomic) inputs.push_back(p.name);
    const auto is_free = [&](const std::string& name) { return !given_text(config, name).has_data(); };
    if (for_picture) {
        std::ranges::stable_partition(inputs, std::not_fn(is_mask));
        std::ranges::stable_partition(inputs, [&](const std::string& name) { return is_free(name) && !is_mask(name); });
    } else {
        for (const signature::Variable& variable : result.kernel->variables)
            if (variable.is_input && variable.is_array) inputs.push_back(variable.name);
        std::ranges::stable_partition(inputs, is_free);
    }
    return inputs.empty() ? "" : inputs.front();
}

}  // namespace wb::launch
