// Where the compilers are, and running one within Warpbook's limits.
#pragma once

#include <filesystem>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "platform/process.hpp"

namespace wb::compile {

// A build uses the tools that it was built with, which toolchain.toml names. A package has no such file: it brings
// clang and the headers that NVIDIA lets it carry, and looks for nvcc where install_nvcc puts it,
// and then on PATH.
struct Toolchain {
    std::filesystem::path nvcc, clang;  // empty if there is none
    std::string host_compiler;
    std::filesystem::path include_folder;

    static const Toolchain& find();
    std::vector<std::string> nvcc_command() const { return {nvcc, "-ccbin", host_compiler}; }
    std::string binary_utility(const std::string& name) const;  // such as addr2line
};

std::string why_no_nvcc();

// `folder` is a temporary one. Throws platform::ProcessError if the compiler is stopped.
platform::ProcessResult run_compiler(const std::vector<std::string>& command, const std::filesystem::path& folder,
                                     const std::stop_token& cancel);
[[noreturn]] void refuse_as_too_slow(int seconds);
// Throws the same if a compiler that failed ran out of memory or was killed, or if there is no room in the `folder`
// that it wrote to. None of these is an error in the code.
void require_finished(const std::string& compiler, std::string_view log, const std::filesystem::path& folder = {});
// Nor is it one to include a library of NVIDIA's that is not here. Empty if the log shows no such thing.
std::string refusal_of_library(std::string_view log);

}  // namespace wb::compile
