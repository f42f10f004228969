#include "launch/data/argument_errors.hpp"

#include "launch/arguments.hpp"

namespace wb::launch {

std::map<std::string, std::string> errors_by_argument(const LaunchConfig& config, const LaunchResult& result) {
    std::map<std::string, std::string> errors;
    if (result.status != LaunchResult::Status::Unusable || config.captured) return errors;
    const auto check = [&](const std::string& name, const std::function<void(const std::string&)>& parse) {
        try {
            if (config.arguments.contains(name)) parse(config.arguments.at(name));
        } catch (const std::runtime_error& error) {
            errors[name] = error.what();
        }
    };
    const signature::Kernel& kernel = *result.kernel;
    for (const signature::Parameter& p : kernel.parameters)
        if (p.form == signature::Parameter::Form::Number)
            check(p.name, [&](const std::string& text) { parse_argument(text, p); });
    // Sizes are worked out from the numbers.
    if (!errors.empty()) return errors;
    ArgumentScope scope;
    try {
        scope = scope_of(config, kernel, result.arguments);
    } catch (const InputError&) {
        return errors;  // the launch is of an earlier configuration
    }
    for (const signature::Parameter& p : kernel.parameters)
        check(p.name, [&](const std::string& text) { parse_argument(text, p, scope); });
    for (const signature::Variable& variable : kernel.variables)
        if (std::ranges::count(kernel.parameters, variable.name, &signature::Parameter::name) == 0)
            check(variable.name, [&](const std::string& text) { parse_contents(text, variable, scope); });
    return errors;
}

}  // namespace wb::launch
