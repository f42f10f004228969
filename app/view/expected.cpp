#include "view/expected.hpp"

#include "text/text.hpp"

namespace wb::view {
namespace {

// Right code may add in another order. Where terms cancel, the rounding belongs to the terms, for which the typical
// size of the buffer's other results stands in.
std::vector<int64_t> cells_that_differ(const BufferTrace& got, const BufferTrace& wanted) {
    std::vector<int64_t> cells;
    visit_scalar(got.spec.type, [&]<class T>(T) {
        const auto value = [](const BufferTrace& buffer, size_t cell) {
            return read_as<T>(&buffer.bytes[cell * sizeof(T)]);
        };
        constexpr double kRelative = sizeof(T) == 4 ? 1e-4 : 1e-10;
        std::vector<double> sizes;
        for (size_t cell = 0; cell < wanted.writes.size(); cell += 1 + wanted.writes.size() / 1024)
            if (const auto right = static_cast<double>(value(wanted, cell)); std::isfinite(right))
                sizes.push_back(std::abs(right));
        std::ranges::sort(sizes);
        const double typical = sizes.empty() ? 0 : sizes[(sizes.size() - 1) / 2];
        for (size_t cell = 0; cell < wanted.writes.size(); ++cell) {
            const T own = value(got, cell), right = value(wanted, cell);
            bool same = own == right;
            if constexpr (std::is_floating_point_v<T>)
                same |=
                    (std::isnan(own) && std::isnan(right)) ||
                    (std::isfinite(right) && std::abs(own - right) <= kRelative * (std::abs(right) + typical / 100));
            if (!same || got.has_value(cell) != wanted.has_value(cell)) cells.push_back(static_cast<int64_t>(cell));
        }
    });
    return cells;
}

}  // namespace

bool ExpectedResult::applies_to(const Launch& other) const {
    // The learner may rename a parameter, and given contents are made anew for each launch.
    const auto same = [](const Argument& a, const Argument& b) {
        const auto *own = std::get_if<BufferSpec>(&a), *given = std::get_if<BufferSpec>(&b);
        if (own == nullptr || given == nullptr) return a == b;
        BufferSpec renamed = *given;
        renamed.name = own->name;
        if (own->contents && given->contents && *own->contents == *given->contents) renamed.contents = own->contents;
        return renamed == *own;
    };
    return launch.shape == other.shape && std::ranges::equal(launch.arguments, other.arguments, same) &&
           launch.symbols == other.symbols;
}

const Differences::OfBuffer* Differences::find(const std::string& name) const {
    const auto found = std::ranges::find(buffers, name, &OfBuffer::name);
    return found == buffers.end() ? nullptr : &*found;
}

std::vector<std::string> possible_references(const launch::LaunchResult& result) {
    const auto same = [](const signature::Parameter& a, const signature::Parameter& b) {
        return a.form == b.form && a.scalar == b.scalar && a.bytes == b.bytes;
    };
    std::vector<std::string> names;
    for (const signature::Kernel& other : result.build->kernels)
        if (other.symbol != result.kernel->symbol &&
            std::ranges::equal(other.parameters, result.kernel->parameters, same))
            names.push_back(other.name);
    return names;
}

ExpectedResultPointer run_reference(const launch::LaunchResult& result, const std::string& kernel,
                                    const std::stop_token& cancel) {
    if (std::ranges::count(possible_references(result), kernel) == 0)
        throw InputError(tr("The code has no other kernel called {} that takes the same arguments.", kernel));
    Trace trace;
    cpu::Engine().run(cpu::decode(result.build->module, result.build->kernel(kernel).symbol), result.launch, trace,
                      {.cancel = cancel, .step_budget = result.step_budget});
    if (!trace.faults.empty())
        throw InputError(tr("{} cannot be the reference, since it has a finding of its own with this launch.", kernel));
    const auto expected = std::make_shared<ExpectedResult>(kernel, result.launch, std::move(trace.buffers));
    for (size_t i = 0; i < expected->buffers.size(); ++i)
        if (!result.traced.coverage[i].touched() && !analysis::coverage_of(expected->buffers[i]).touched())
            expected->buffers[i] = {};
    expected->wrong_cells = [&buffers = expected->buffers](size_t buffer, const BufferTrace& got) {
        return cells_that_differ(got, buffers[buffer]);
    };
    return expected;
}

DifferencesPointer differences_of(const launch::LaunchResult& result, ExpectedResultPointer expected) {
    const auto found = std::make_shared<Differences>(std::move(expected));
    const std::vector<BufferTrace>& got = result.traced.trace.buffers;
    for (size_t i = 0; i < got.size(); ++i)
        if (const BufferTrace& wanted = found->expected->buffers.at(i); !wanted.writes.empty())
            found->buffers.push_back({got[i].spec.name, wanted, found->expected->wrong_cells(i, got[i])});
    return found;
}

}  // namespace wb::view
