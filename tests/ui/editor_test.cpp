// Writing a kernel of one's own, and going deeper into it, with no window.
#include "picture/headline.hpp"
#include "platform/system.hpp"
#include "support/kernels.hpp"
#include "support/ui_driver.hpp"
#include "ui/kit/controls.hpp"

namespace wb::test {
namespace {

struct Writer : UiDriver {
    const std::string& code() const { return book().config().source.text; }
};

TEST_CASE_FIXTURE(Writer, "typed code is indented, and keeps the last good picture while it does not compile") {
    write("__global__ void k(int* d) {\nd[threadIdx.x] = 7;\n}");
    CHECK(code() == "__global__ void k(int* d) {\n  d[threadIdx.x] = 7;\n}");
    const launch::LaunchResultPointer good = book().pipeline.last_good();
    CHECK(values_of(good->traced.trace.buffers[0])[0] == 7);
    type("\n__global__ int bad() {}");
    CHECK(book().pipeline.result()->status == launch::LaunchResult::Status::CompileError);
    CHECK(values_of(viewer().memory_view()->buffer)[0] == 7);
    press(ImGuiMod_Ctrl | ImGuiKey_Z);
    CHECK(book().pipeline.result()->ran());
}

TEST_CASE_FIXTURE(Writer, "a mechanical repair is applied in the editor, and undone") {
    const std::string broken = "int twice(int v) { return 2 * v; }\n__global__ void k(int* d) { *d = twice(1); }";
    write(broken);
    click("Apply the repair");
    CHECK(code().starts_with("__host__ __device__ int twice"));
    click("Undo");
    CHECK(code() == broken);
}

TEST_CASE_FIXTURE(Writer, "a file is opened, reloaded when it changes, and saved") {
    const platform::TemporaryFolder folder;
    const auto file = folder.path() / "mi núcleo.cu";
    platform::write_text(file, "\xEF\xBB\xBF__global__ void k(int* d, int n) {\r\n\td[threadIdx.x] = n;\r\n}\r\n");
    application->open(file);
    settle();
    click("Data");
    click("Argument n");
    type("42\n");
    CHECK(values_of(viewer().memory_view()->buffer)[0] == 42);
    press(ImGuiKey_Escape);
    platform::write_text(file, "__global__ void k(int* d, int n) { d[threadIdx.x] = -n; }\n");
    while (code().find("-n") == std::string::npos) settle();
    CHECK(values_of(viewer().memory_view()->buffer)[0] == -42);
    write("__global__ void saved() {}");
    CHECK(book().modified());
    press(ImGuiMod_Ctrl | ImGuiKey_S);
    CHECK(platform::read_text(file, 100) == "__global__ void saved() {}");
}

TEST_CASE_FIXTURE(Writer, "a constant array with no initialiser is filled like a parameter") {
    write("__constant__ int F[4];\n__global__ void k(int* d) { *d = F[3]; }");
    CHECK(values_of(viewer().memory_view()->buffer)[0] == 3);
    click("Data");
    click("Type as text");
    click("Argument F");
    type("{1, 2, 3, 9}\n");
    CHECK(values_of(viewer().memory_view()->buffer)[0] == 9);
}

TEST_CASE_FIXTURE(Writer, "the timeline fills the grid in, forwards and backwards") {
    click("Timeline");
    CHECK(viewer().memory_view()->coverage.written == 0);
    CHECK(picture::why_no_cells(*viewer().memory_view()) == "It has not written any cell of data yet.");
    click("block");
    click("Step on");
    click("Step on");
    CHECK(viewer().memory_view()->coverage.written == 32);
    click("Step back");
    CHECK(viewer().memory_view()->coverage.written == 16);
    click("Counters");
    click("Pin this launch");
    CHECK(sees("Unpin"));
}

TEST_CASE_FIXTURE(Writer, "an error page compiles its example, repairs it, and opens it in Explore") {
    click("Errors");
    click("Search");
    type("must have a void return type");
    click("A kernel cannot return a value");
    click("Compile");
    CHECK_FALSE(sees("Open in Explore"));
    click("Apply the repair");
    click("Open in Explore");
    CHECK(book().pipeline.result()->kernel->name == "add");
}

TEST_CASE_FIXTURE(Writer, "a pasted log is explained, and its repair applied to the pasted code and undone") {
    const explain::Example& example = explain::find_page("host-function-in-device-code")->example;
    click("Errors");
    click("Paste your own");
    ImGui::SetClipboardText(example.message.c_str());
    click("Paste log");
    ImGui::SetClipboardText(example.broken.c_str());
    click("Paste code");
    click("Apply the repair");
    CHECK(application->errors.paste.source.text().find("__host__ __device__") != std::string::npos);
    click("Undo code");
    CHECK(application->errors.paste.source.text() == example.broken);
}

}  // namespace
}  // namespace wb::test
