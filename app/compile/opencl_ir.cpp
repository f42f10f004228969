#include "compile/opencl_ir.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <charconv>

#include "text/source.hpp"
#include "text/text.hpp"

namespace wb::compile {
namespace {

using ptx::OpenClKernel;
using ptx::OpenClParameter;
using Space = OpenClParameter::Space;

// LLVM writes a byte outside ASCII as \C3.
std::string unescaped(std::string text) {
    for (size_t at = 0; (at = text.find('\\', at)) != std::string::npos; ++at)
        if (uint8_t byte = 0;
            at + 2 < text.size() && std::from_chars(&text[at + 1], &text[at + 3], byte, 16).ec == std::errc{})
            text.replace(at, 3, 1, static_cast<char>(byte));
    return text;
}

// The items of the metadata node that a function's heading gives under `label`, without their types and quotes.
std::vector<std::string> metadata(const std::string& ir, std::string_view heading, const std::string& label) {
    static const RE2 item(R"re(i32 (\d+)|!"([^"]*)")re");
    std::string node;
    if (!RE2::PartialMatch(heading, "!" + label + R"( (!\d+))", &node)) return {};
    std::string_view rest = std::string_view(ir).substr(ir.find("\n" + node + " = ") + 1);
    rest = rest.substr(0, rest.find('\n'));
    std::vector<std::string> items;
    for (std::string number, text; RE2::FindAndConsume(&rest, item, &number, &text);)
        items.push_back(number + unescaped(text));
    return items;
}

// clang moves floats as bits, so the PTX does not say what a struct is made of. Its first field is taken for all.
uint32_t float_bytes_in(const std::string& ir, std::string type) {
    constexpr int kDeepest = 8;
    static const RE2 innermost(R"(^(?:[\[<]\d+ x )*(?:%?struct[ .])?(\w+))");
    std::string name;
    for (int depth = 0; depth < kDeepest && RE2::PartialMatch(type, innermost, &name); ++depth) {
        if (RE2::FullMatch(name, R"((?:float|double)\d*)")) return name.starts_with("float") ? 4 : 8;
        const std::string definition = "\n%struct." + name + " = type { ";
        const size_t at = ir.find(definition);
        if (at == std::string::npos) break;
        type = ir.substr(at + definition.size(), ir.find('\n', at + 1) - at - definition.size());
    }
    return 0;
}

OpenClKernel describe(const std::string& ir, std::string_view heading) {
    const auto spaces = metadata(ir, heading, "kernel_arg_addr_space"),
               names = metadata(ir, heading, "kernel_arg_name"), types = metadata(ir, heading, "kernel_arg_type"),
               bases = metadata(ir, heading, "kernel_arg_base_type");
    OpenClKernel kernel;
    for (size_t i = 0; i < names.size(); ++i) {
        kernel.parameters.push_back({static_cast<Space>(std::stoi(spaces.at(i))), names[i], types.at(i), bases.at(i),
                                     float_bytes_in(ir, bases.at(i))});
        RE2::Replace(&kernel.parameters.back().base_type, R"( __attribute__\(\(ext_vector_type\((\d+)\)\)\))", R"(\1)");
    }
    if (const auto size = metadata(ir, heading, "reqd_work_group_size"); size.size() == 3)
        kernel.required_size =
            Dim3{static_cast<uint32_t>(std::stoul(size[0])), static_cast<uint32_t>(std::stoul(size[1])),
                 static_cast<uint32_t>(std::stoul(size[2]))};
    return kernel;
}

void note_floats(AdaptedIr& ir, const std::string& symbol, std::string_view type) {
    if (const uint32_t bytes = float_bytes_in(ir.text, std::string(type)); bytes != 0) ir.float_arrays[symbol] = bytes;
}

// The parameter keeps its place, so that arguments keep theirs, but its name now stands for an array.
void adapt_kernels(AdaptedIr& ir) {
    static const RE2 definition(R"((define [^@\n]*ptx_kernel void @(\S+?)\(([^\n]*)\nentry:\n))");
    std::string adapted, arrays;
    std::string_view rest = ir.text, whole, list;
    const char* copied = rest.data();
    for (std::string name; RE2::FindAndConsume(&rest, definition, &whole, &name, &list);) {
        const OpenClKernel& kernel = ir.kernels[name] = describe(ir.text, whole);
        const std::vector<std::string> declared = items_of(list);
        std::string start(whole);
        for (size_t i = 0; i < kernel.parameters.size(); ++i) {
            const OpenClParameter& parameter = kernel.parameters[i];
            if (parameter.space != Space::Local) continue;
            const std::string& old = declared.at(i);
            const std::string symbol = local_symbol(name, parameter.name);
            start.replace(start.find(old), old.size(), fmt::format("i64 %unused.{}", i));
            start += fmt::format("  {} = getelementptr i8, ptr addrspace(3) @{}, i64 0\n", old.substr(old.rfind('%')),
                                 symbol);
            arrays += fmt::format("@{} = external addrspace(3) global [0 x i8], align 16\n", symbol);
            note_floats(ir, symbol, parameter.base_type);
        }
        adapted.append(copied, static_cast<size_t>(whole.data() - copied)) += start;
        copied = rest.data();
    }
    ir.text = adapted + std::string(rest) + arrays;
}

// clang calls a kernel's array "kernel.array".
void name_arrays(AdaptedIr& ir) {
    static const RE2 variable(R"(\n@(\w+)\.(\w+) = internal [a-z_ ]*addrspace\(([34])\) \w+ ([^\n]*))");
    const std::string before = ir.text;
    std::string_view rest = before;
    for (std::string kernel, name, space, type; RE2::FindAndConsume(&rest, variable, &kernel, &name, &space, &type);) {
        const std::string symbol = local_symbol(kernel, name);
        RE2::GlobalReplace(&ir.text, fmt::format(R"(@{}\.{}([^\w.]))", kernel, name), "@" + symbol + R"(\1)");
        if (space == "3") note_floats(ir, symbol, type);
    }
}

// A kernel is only a wrapper round a function with its body. That goes back inside it, where the engines look for it.
// All but the kernels become the file's own, which also gives a body to a function that is only marked `inline`.
void keep_only_kernels_visible(std::string& ir) {
    RE2::GlobalReplace(&ir, R"((call [^@\n]*@__clang_ocl_kern_imp_[^\n]*\)) #\d+)", R"(\1 alwaysinline convergent)");
    RE2::GlobalReplace(&ir, R"((?m)^define (?:available_externally (?:dso_local )?|dso_local ))", "define internal ");
    RE2::GlobalReplace(&ir, R"((?m)^define internal ptx_kernel )", "define ptx_kernel ");
}

// The engines know CUDA's vprintf, which takes the same packed arguments but returns their number, not zero.
void call_vprintf(std::string& ir) {
    RE2::GlobalReplace(&ir, R"((%\S+) = (call i32 \([^@\n]*)@printf\()",
                       R"(\1 = add i32 0, 0)"
                       "\n"
                       R"(  \1.count = \2@vprintf()");
    RE2::Replace(&ir, R"((declare [^@\n]*)@printf\()", R"(\1@vprintf()");
}

}  // namespace

AdaptedIr adapt_to_cuda(std::string text, bool for_stepping) {
    AdaptedIr ir{std::move(text)};
    name_arrays(ir);
    adapt_kernels(ir);
    keep_only_kernels_visible(ir.text);
    ir.text = with_narrow_accesses(ir.text, for_stepping);
    call_vprintf(ir.text);
    // CUDA's driver can put no buffer into constant memory, and its printf cannot read a format from there.
    const auto takes_constant = [](const auto& kernel) {
        return std::ranges::count(kernel.second.parameters, Space::Constant, &OpenClParameter::space) != 0;
    };
    if (std::ranges::any_of(ir.kernels, takes_constant) || ir.text.find("@vprintf(") != std::string::npos)
        RE2::GlobalReplace(&ir.text, R"(addrspace\(4\))", "addrspace(1)");
    return ir;
}

}  // namespace wb::compile
