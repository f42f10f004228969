#include "replay/arrays.hpp"

#include "engine/cpu/launch_memory.hpp"
#include "replay/replay_observer.hpp"
#include "text/text.hpp"

namespace wb::replay {
namespace {

const BufferSpec* declaration_of(const ReplayInput& input, const std::string& name, size_t bytes) {
    const auto found = std::ranges::find_if(
        input.declared, [&](const BufferSpec& spec) { return spec.name == name && spec.bytes() == bytes; });
    return found == input.declared.end() ? nullptr : &*found;
}

size_t shared_bytes(const ReplayInput& input, uint32_t region) {
    const cpu::SharedVariable& variable = input.program->shared[region];
    return variable.dynamic ? input.launch.shared_bytes : variable.bytes;
}

BufferSpec flat_spec(const std::string& name, Scalar type, size_t bytes) {
    return {name, type, {std::max(static_cast<uint32_t>(bytes / size_of(type)), 1U)}};
}

// Dynamic shared memory is often declared as bytes and cast, so it takes the type of its first use.
class FirstUses : public ReplayObserver {
public:
    FirstUses(const ReplayInput& watched, std::vector<Array*> untyped)
        : ReplayObserver(watched), untyped_(std::move(untyped)) {}

private:
    void begin() override {}
    void lane_accessed(const cpu::Warp& /*warp*/, const cpu::Op& op, const LaneAccess& touch) override {
        if (origin_of(op).part_of->types().empty()) return;  // an asynchronous copy only moves bytes
        std::erase_if(untyped_, [&](Array* array) {
            if (touch.space != Space::Shared || touch.name != array->spec.name) return false;
            array->spec = flat_spec(array->spec.name, element_of(op, touch.name), shared_bytes(input, array->region));
            return true;
        });
        if (untyped_.empty()) stop();
    }

    std::vector<Array*> untyped_;
};

}  // namespace

std::vector<Array> declared_arrays(const ReplayInput& input) {
    const cpu::Program& program = *input.program;
    std::vector<Array> all;
    const auto add = [&](Array::Kind kind, BufferSpec spec, size_t region) {
        if (std::ranges::none_of(all, [&](const Array& known) { return known.spec.name == spec.name; }))
            all.push_back({kind, std::move(spec), static_cast<uint32_t>(region)});
    };
    const std::vector<BufferSpec> buffers = input.launch.buffers();
    for (size_t i = 0; i < buffers.size(); ++i)
        all.push_back({Array::Kind::Buffer, buffers[i], static_cast<uint32_t>(cpu::region_of_buffer(program, i))});
    for (size_t i = 0; i < program.globals.size(); ++i) {
        const ptx::Variable& variable = *program.globals[i].declared;
        const BufferSpec* declared = declaration_of(input, ptx::source_name(variable.name), variable.bytes);
        if (declared == nullptr) continue;
        const auto given = input.launch.symbols.find(variable.name);
        Bytes contents = given != input.launch.symbols.end() ? given->second : program.globals[i].initial;
        contents.resize(declared->bytes());
        add(variable.space == ptx::StateSpace::Const ? Array::Kind::Constant : Array::Kind::Device,
            {declared->name, declared->type, declared->extent, Fill::Given, 0,
             std::make_shared<Bytes>(std::move(contents))},
            cpu::address::kFirstVariable + i);
    }
    for (uint32_t i = 0; i < program.shared.size(); ++i) {
        const std::string& name = program.shared[i].name;
        const BufferSpec* declared = declaration_of(input, name, shared_bytes(input, i));
        add(Array::Kind::Shared, declared != nullptr ? *declared : flat_spec(name, Scalar::Int, shared_bytes(input, i)),
            i);
    }
    return all;
}

std::vector<Array> arrays_of(const ReplayInput& input, const std::stop_token& cancel) {
    constexpr uint64_t kStepsToLook = 1'000'000;
    std::vector<Array> all = declared_arrays(input);
    std::vector<Array*> untyped;
    for (Array& array : all)
        if (array.is_shared() && declaration_of(input, array.spec.name, shared_bytes(input, array.region)) == nullptr)
            untyped.push_back(&array);
    if (untyped.empty()) return all;
    ReplayInput first_block = input;
    first_block.only_blocks = {0};
    first_block.step_budget = kStepsToLook;
    FirstUses(first_block, std::move(untyped)).run(cancel);
    return all;
}

size_t index_of_array(const std::vector<Array>& arrays, const std::string& name) {
    const auto found = std::ranges::find_if(arrays, [&](const Array& array) { return array.spec.name == name; });
    if (found == arrays.end()) throw InputError(tr("The launch has no memory called {}.", name));
    return static_cast<size_t>(found - arrays.begin());
}

}  // namespace wb::replay
