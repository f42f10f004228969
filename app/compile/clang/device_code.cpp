#include "compile/clang/device_code.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "compile/clang/source_headers.hpp"
#include "compile/clang/source_repairs.hpp"

namespace wb::compile {
namespace {

using outline::Declaration, outline::HostCode, outline::Include, outline::Outline;

constexpr int kMostTries = 8;

}  // namespace

DeviceCode::DeviceCode(const CompileRequest& request) : name_(request.source.name) {
    std::string source = outline::with_own_headers(request.source);
    if (!request.instance.empty())
        source += fmt::format("\nvoid* {} = (void*)&{};", outline::kInstanceVariable, request.instance);
    std::string without_helpers = outline::without_missing_helpers(Outline(source));
    if (without_helpers != source) kept_ = HostCode::Launches;
    replace_source(std::move(without_helpers));
}

bool DeviceCode::try_again(platform::ProcessResult& result) {
    missing_headers_ = outline::take_missing_helpers(result.errors);
    if (result.status == 0) return false;
    const Outline file(source_);
    const std::vector<ClangError> errors = outline::errors_within(file, name_, result.errors);
    if (errors.empty()) return false;
    if (++tries_ < kMostTries && (replace_source(outline::with_repairs(file, errors)) ||
                                  bring_back_needed(file, errors) || leave_out_host_code(file, errors)))
        return true;
    judge(file, errors);
    return false;
}

// Only the first error counts, since the others may follow from it.
void DeviceCode::judge(const Outline& file, const std::vector<ClangError>& errors) {
    static const RE2 lacks_declaration("invalid operands|no (matching|viable)|type specifier is required", RE2::Latin1);
    const ClangError& first = errors.front();
    refusal_ = refusal_of(first, file);
    if (std::ranges::any_of(errors, &ClangError::is_launch_from_device))
        refusal_ = tr("Warpbook cannot launch a kernel from a kernel (dynamic parallelism).");
    // Then the header may be all that is wrong.
    if ((!first.missing.empty() && !first.has_wrong_case()) || RE2::PartialMatch(first.message, lacks_declaration))
        RE2::GlobalReplace(&missing_headers_, ": warning: ", ": error: ");
}

// Then the error in the declaration is the one to report, and not that its name is unknown.
bool DeviceCode::bring_back_needed(const Outline& file, const std::vector<ClangError>& errors) {
    outline::Words missed;
    for (const ClangError& error : errors)
        if (is_of_device(error, file) && !error.missing.empty()) missed.insert(error.missing);
    for (const Declaration& each : file.declarations)
        for (const outline::Token token :
             outline::mentions(each.is_macro_call ? each.all : each.names, missed) ? each.all : outline::Tokens())
            if (const size_t place = file.offset_of(token); rejected_.erase(place) != 0) needed_.insert(place);
    return update_text(file);
}

bool DeviceCode::is_of_device(const ClangError& error, const Outline& file) const {
    return file.is_device_at(error.line, error.column) || needed_.contains(file.offset_at(error.line, error.column));
}

bool DeviceCode::leave_out_host_code(const Outline& file, const std::vector<ClangError>& errors) {
    const bool has_kernel =
        std::ranges::any_of(file.declarations, [&](const Declaration& each) { return file.is_kernel(each); });
    if (!has_kernel && !file.has_host_side()) return false;
    bool has_host_error = false, has_device_error = false;
    for (const ClangError& error : errors) {
        const bool on_host = !is_of_device(error, file);
        has_device_error |= !on_host;
        if (!on_host || (kept_ == HostCode::Whole && is_certain_mistake(error, file))) continue;
        has_host_error = true;
        if (kept_ != HostCode::Whole) rejected_.insert(file.offset_at(error.line, error.column));
    }
    if (!has_host_error) return false;
    kept_ = std::max(kept_, HostCode::Launches);
    if (tries_ < kMostTries - 2 && update_text(file)) return true;
    // Without its launch a template kernel has no instance, and a mistake in it would vanish.
    if (!has_device_error) kept_ = HostCode::None;
    return update_text(file);
}

// False if it is the same. The old source's outline is of no use afterwards.
bool DeviceCode::replace_source(std::string source) {
    if (source == source_) return false;
    if (source.size() != source_.size()) rejected_ = needed_ = {};
    source_ = std::move(source);
    const Outline file(source_);
    const auto is_short = [](const Include& each) {
        return is_lacking_header(each.header) || is_partial_header(each.header);
    };
    if (std::ranges::any_of(file.includes, is_short)) kept_ = std::max(kept_, HostCode::Launches);
    update_text(file);
    return true;
}

bool DeviceCode::update_text(const Outline& file) {
    std::string text = outline::with_host_code(file, kept_, rejected_);
    return std::exchange(text_, text) != text;
}

}  // namespace wb::compile
