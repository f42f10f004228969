#include <doctest/doctest.h>

#include "engine/gpu/engine.hpp"
#include "platform/system.hpp"
#include "support/exports.hpp"

namespace wb::test {

TEST_CASE("Plain nvcc builds an exported launch, which prints its buffers or else CUDA's error") {
    const bool has_gpu = gpu::Engine().device().usable();
    for (const ProgramCase& each : program_cases()) {
        INFO(each.slide.config.source.name);
        const platform::TemporaryFolder folder;
        build_exported(each.slide, folder.path());
        const platform::ProcessResult ran = platform::run_tool({folder.path() / "a.out"});
        CHECK(ran.status == (has_gpu ? 0 : 1));
        CHECK(ran.output == (has_gpu ? each.printed : ""));
        CHECK((ran.errors.find(": cudaError") == std::string::npos) == has_gpu);
    }
}

TEST_CASE("A program is refused under a name of the other language, or over its own kernel") {
    CHECK_THROWS_AS(exported("host.c", {slide_of("one_block.cu", {{1}, {4}}, {4})}), InputError);
    CHECK_THROWS_AS(exported("host.cu", {slide_of("opencl_ids.cl", {{1}, {4}}, {4})}), InputError);

    const platform::TemporaryFolder folder;
    const std::string code = "__global__ void mine() {}\n";
    platform::write_text(folder.path() / "mine.cu", code);
    const workbook::Slide slide{.config = {.source = launch::read_source(folder.path() / "mine.cu")}};
    CHECK_THROWS_AS(exporting::write(folder.path() / "mine.cu", {&slide, 1}, 0, picture::Theme::dark()), InputError);
    CHECK(launch::read_source(folder.path() / "mine.cu").text == code);
}

}  // namespace wb::test
