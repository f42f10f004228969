// warpbook-precompile: a step of the build, which makes what compile/precompiled.hpp serves.
#include <algorithm>
#include <cstdio>

#include "compile/precompiled.hpp"
#include "course/pack.hpp"
#include "workbook/examples.hpp"

namespace wb {
namespace {

std::vector<compile::Source> shipped_sources() {
    std::vector<compile::Source> sources = {workbook::starter()};
    const auto add = [&](const workbook::Slide& slide) {
        if (std::ranges::count(sources, slide.config.source) == 0) sources.push_back(slide.config.source);
    };
    for (const workbook::Example& example : workbook::examples()) {
        add(example.start);
        std::ranges::for_each(example.next, add);
    }
    for (const course::Lesson& lesson : course::built_in_pack().lessons) {
        if (lesson.needs_code()) continue;
        add(lesson.start);
        add(lesson.task);
        for (const auto& [name, launch] : lesson.launches) add(launch);
    }
    return sources;
}

void precompile() {
    compile::Compiler compiler;
    std::vector<std::pair<compile::CompileRequest, compile::CompileResult>> all;
    for (const compile::Source& source : shipped_sources())
        for (const compile::Mode mode : {compile::Mode::Optimised, compile::Mode::Debug}) {
            const compile::CompileRequest request{source, mode};
            all.emplace_back(request, compiler.to_ptx(request));
            if (!all.back().second.ok) throw std::runtime_error(all.back().second.log);
        }
    compile::store_precompiled(all);
}

}  // namespace
}  // namespace wb

int main() {
    try {
        wb::precompile();
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "warpbook-precompile: %s\n", error.what());
        return 1;
    }
}
