#include "launch/captured_launch.hpp"

#include "engine/cpu/heap.hpp"
#include "launch/arguments.hpp"
#include "text/text.hpp"

namespace wb::launch {

void CapturedLaunch::set_arguments(const LaunchConfig& config, LaunchResult& result) const {
    result.arguments = arguments;
    result.launch.arguments = launch.arguments;
    result.launch.symbols = launch.symbols;
    result.launch.stack_bytes = launch.stack_bytes;
    result.launch.frame_bytes = launch.frame_bytes;
    result.launch.textures = launch.textures;
    result.launch.cooperative = launch.cooperative;
    for (size_t i = 0; i < arguments.size(); ++i) {
        const signature::Parameter& parameter = result.kernel->parameters[i];
        const auto given = config.arguments.find(parameter.name);
        if (given == config.arguments.end()) continue;
        if (parameter.form != signature::Parameter::Form::Number)
            throw InputError(tr("{} comes from the program. Only numbers can be changed here.", parameter.name));
        result.launch.arguments[i] = parse_argument(result.arguments[i] = given->second, parameter);
    }
}

std::string why_not_portable_to_gpu(const LaunchResult& result) {
    const ptx::Module& module = *result.build->module;
    if (!module.resident) return {};
    if (result.launch.cooperative) return tr("Warpbook does not repeat a cooperative launch on a GPU.");
    if (!result.launch.textures.empty() ||
        std::ranges::count(result.traced.trace.faults, FaultKind::Texture, &Fault::kind) != 0)
        return tr("Warpbook does not repeat a launch that reads textures on a GPU.");
    const std::vector<BufferSpec> buffers = result.launch.buffers();
    if (buffers.size() > limits::kBuffers) return tr("On a GPU, Warpbook traces at most {} buffers.", limits::kBuffers);
    if (!module.pointed_to.empty() || result.launch.symbols.contains(cpu::Heap::kLimitName))
        return tr(
            "This launch may use pointers to functions or to the device's heap, which mean nothing on another GPU.");
    return {};
}

}  // namespace wb::launch
