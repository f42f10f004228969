// Lessons that a test makes for itself.
#pragma once

#include "course/checker.hpp"
#include "platform/system.hpp"

namespace wb::test {

// Its kernel is k(PARAMETERS), and each body starts with the thread's index in `i`.
class TestLesson {
public:
    // `keys` stand before [start], and `cases` after it. `declarations` come before the kernel in all code.
    TestLesson(std::string parameters, const std::string& body, const std::string& keys = {},
               const std::string& cases = "[[case]]", std::string declarations = {})
        : parameters_(std::move(parameters)), declarations_(std::move(declarations)) {
        platform::write_text(
            folder() / "lesson.toml",
            "format = 2\nkind = 'write'\n" + keys + "\n[start]\ngrid = [4]\nblock = [32]\nbuffer = [128]\n" + cases);
        platform::write_text(folder() / "lesson.md", "# T\n\n## Explanation\n\nE\n");
        platform::write_text(folder() / "kernel.cu", code("out[-1] = i;"));
        platform::write_text(folder() / "solution.cu", code(body));
    }

    const std::filesystem::path& folder() const { return folder_.path(); }
    course::Lesson lesson() const { return course::read_lesson(folder(), "pack"); }

    std::string code(const std::string& body) const {
        return declarations_ + "\n__global__ void k(" + parameters_ +
               ") {\nint i = blockIdx.x * blockDim.x + threadIdx.x;\n" + body + "\n}\n";
    }

    std::string mark(const std::string& body, uint32_t seed = 1) {
        return std::string(checker.check(lesson(), {"any.cu", code(body)}, seed).key());
    }

    course::Checker checker;

private:
    platform::TemporaryFolder folder_;
    std::string parameters_, declarations_;
};

}  // namespace wb::test
