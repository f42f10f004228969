// For the tests in which a GPU referees the CPU engine, at once or through a recording.
#pragma once

#include "support/generator.hpp"
#include "support/kernels.hpp"

namespace wb::test {

// The launch of `result` again, from a -G build.
Trace run_stepping(const launch::Build& stepping, const launch::LaunchResult& result);

// With WARPBOOK_RECORD set to a folder, writes `text` to the file `name` under it.
void record(const std::string& name, const std::string& text);

// Runs on the CPU engine. Throws if the kernel does not compile, does not run or has a finding. One thread to a
// compiler.
launch::LaunchResultPointer run_generated(compile::Compiler& with, const GeneratedKernel& kernel);
Trace run_generated_stepping(compile::Compiler& with, const launch::LaunchResult& result);

// The first step that differs, with its operands; empty if there is none.
std::string first_difference(const GeneratedKernel& kernel, const Trace& cpu, const Trace& gpu);

// One line: hashes of the source and of all exact rows, and then the other rows' values for a few threads.
std::string digest(const GeneratedKernel& kernel, const Trace& trace);
bool matches_digest(const GeneratedKernel& kernel, const Trace& trace, std::string_view recorded);

struct CoverageCase {
    std::string name;
    launch::LaunchResultPointer result;
    launch::BuildPointer stepping;
};

launch::LaunchConfig coverage_launch(const std::string& kernel);  // two blocks of 64 threads
// Every kernel in data/coverage, run on the CPU engine.
std::vector<CoverageCase> coverage_cases();
// One line: the name, and the contents of the first buffer.
std::string listing(const std::string& name, const Trace& trace);

}  // namespace wb::test
