// The site serves the folder "clang" of Warpbook's data, so nothing in it may be NVIDIA's.
#include <re2/re2.h>

#include "compile/clang/front_end.hpp"
#include "compile/clang/sources.hpp"
#include "platform/system.hpp"
#include "support/kernels.hpp"
#include "support/referee.hpp"

namespace wb::test {
namespace {

TEST_CASE("Each file for clang is Warpbook's own, but for one header of clang's") {
    namespace fs = std::filesystem;
    const fs::path folder = platform::data_path("clang");
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        const fs::path name = entry.path().lexically_relative(folder), own = "../app/compile/prelude" / name;
        if (entry.is_directory() || name == "opencl.bc") continue;
        const std::string text = platform::read_bytes(entry, limits::kSourceBytes);
        INFO(name.string());
        if (name == "opencl/opencl-c-base.h")
            CHECK(text.find("Part of the LLVM Project") != std::string::npos);
        else if (fs::exists(own))
            CHECK(text == platform::read_bytes(own, limits::kSourceBytes));
        else
            CHECK(std::ranges::count(text, '\n') == 1);  // the build writes it
        CHECK_FALSE(RE2::PartialMatch(text, "(?i)copyright|NVIDIA Corporation"));
        CHECK_FALSE(RE2::PartialMatch(text, R"(#\s*include.*\.\./)"));  // which the browser's clang cannot follow
    }
}

TEST_CASE(
    "OpenCL's built-in functions for the site only call the mathematics library, where the desktop's hold libdevice") {
    const WithClang clang;
    const auto defines_mathematics = [](const std::string& bitcode) {
        compile::ClangJob job{{"-x", "ir", bitcode}};
        compile::add_words(job.arguments, "-triple nvptx64-nvidia-cuda -emit-llvm -disable-llvm-passes -w");
        const platform::ProcessResult text = compile::run_clang(job, {});
        REQUIRE_MESSAGE(text.status == 0, text.errors);
        REQUIRE(text.output.find("@__nv_sinf") != std::string::npos);
        return RE2::PartialMatch(text.output, R"((?m)^define [^@]*@__(nv|internal)_|^@__cudart|__nvvm_reflect)");
    };
    CHECK_FALSE(defines_mathematics("warpbook/opencl.bc"));
    CHECK(defines_mathematics(platform::data_path("opencl.bc")));
}

}  // namespace
}  // namespace wb::test
