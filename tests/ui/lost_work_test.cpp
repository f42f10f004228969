// No way of closing, pasting, typing or reopening loses what the user has made.
#include <doctest/doctest.h>

#include <thread>

#include "storage/drafts.hpp"
#include "support/disk.hpp"
#include "support/kernels.hpp"
#include "support/my_program.hpp"
#include "text/language.hpp"
#include "ui/kit/controls.hpp"

namespace wb::test {
namespace {

namespace fs = std::filesystem;

constexpr const char* kWithHeader = "#include \"step.cuh\"\n__global__ void k(int* d) { d[threadIdx.x * STEP] = 1; }\n";

struct Homework {
    platform::TemporaryFolder home, work;
    std::optional<UiDriver> driver{std::in_place, ImVec2(1280, 720), home.path()};

    void restart() { driver.emplace(ImVec2(1280, 720), home.path()); }
    const std::string& code() { return driver->book().config().source.text; }
    program::OpenProgram& program() { return my_program_of(*driver).state.open_program; }
    std::string bytes_of(const std::string& name) const {
        return platform::read_bytes(work.path() / name, limits::kLogBytes);
    }
    void write(const std::string& name, const std::string& bytes) const {
        platform::write_text(work.path() / name, bytes);
    }

    void open(const std::string& name, const std::string& bytes) {
        write(name, bytes);
        driver->application->open(work.path() / name);
        driver->settle();
    }

    void open_lesson(const std::string& name) {
        driver->click("Lessons");
        driver->application->lessons.open(course::built_in_pack(), *course::built_in_pack().find(name));
        driver->settle();
    }

    // For what a timer or a watched file brings about.
    bool comes_true(const std::function<bool()>& condition) {
        for (int tries = 0; tries < 6000 && !condition(); ++tries) {
            driver->settle();
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        }
        return condition();
    }
};

TEST_CASE_FIXTURE(Homework,
                  "closing asks once about everything, and does not close while a lesson's code is unwritten") {
    open("main.cu", "int main() {}");
    program().history.set("int main() { }");
    open("small.cu", "// a");
    driver->book().edit("// b");
    open_lesson("add-vectors");
    const std::string answer = code() + "// mine\n";
    {
        const FullDisk full;
        driver->book().edit(answer);
        driver->settle();
        driver->application->ask_to_close();
        driver->settle();
        driver->click("Save and close");
    }
    CHECK(bytes_of("small.cu") == "// b");
    CHECK(bytes_of("main.cu") == "int main() { }");
    CHECK_FALSE(driver->application->closed());
    CHECK(driver->application->user_data.unsaved_lessons().size() == 1);
    CHECK(UiDriver::sees("Close without saving"));

    // Room has returned, and nobody asks for the write.
    CHECK(comes_true([&] { return driver->application->closed(); }));
    restart();
    open_lesson("add-vectors");
    CHECK(code() == answer);
}

TEST_CASE_FIXTURE(Homework, "the text in Errors and a program's options are there after a restart") {
    open("PROG.CU", "int main() {}");
    program().options = {"-DN=2", "7", "input", false};
    driver->click("Errors");
    driver->click("Paste your own");
    driver->click("Log");
    driver->type("error: mine");
    for (const char* more : {"int a", ";"}) {
        driver->click("Source");
        driver->type(more);
        restart();
        driver->click("Errors");
    }
    CHECK(driver->application->errors.paste.log.text() == "error: mine");
    CHECK(driver->application->errors.paste.source.text() == "int a;");
    CHECK(driver->application->user_data.errors_draft.others().size() == 1);
    driver->click("Explore");
    open("PROG.CU", "int main() {}");
    CHECK(program().options == storage::ProgramOptions{"-DN=2", "7", "input", false});
}

TEST_CASE_FIXTURE(Homework, "a paste past the limit is refused, and any other arrives whole") {
    driver->write("// ");
    for (const ImGuiKeyChord paste : {ImGuiMod_Ctrl | ImGuiKey_V, ImGuiMod_Shift | ImGuiKey_Insert}) {
        ImGui::SetClipboardText(std::string(limits::kSourceBytes, 'x').c_str());
        driver->press(paste);
        CHECK(code() == "// ");
        CHECK(driver->state().editor.remark().find("limit of 1 MB") != std::string::npos);
    }
    ImGui::SetClipboardText("\U0001F600\r\n");
    driver->press(ImGuiMod_Ctrl | ImGuiKey_V);
    CHECK(code() == "// \U0001F600\n");
    CHECK(driver->state().editor.remark().empty());

    driver->click("Errors");
    driver->click("Paste your own");
    ImGui::SetClipboardText(std::string(limits::kSourceBytes + 1, 'x').c_str());
    driver->click("Paste code");
    CHECK(driver->application->errors.paste.source.text().empty());
}

TEST_CASE_FIXTURE(Homework, "a recovered draft finds its headers, and its code page's bytes are saved as they were") {
    write("step.cuh", "#define STEP 1");
    open("main.cu", std::string(kWithHeader) + "int main() {}");
    program().history.set(program().code() + " ");
    const std::string original =
        "// \xCF\xF0\xE8\r\n#include \"step.cuh\"\r\n__global__ void k(int* d) { *d = STEP; }\r\n";
    open("mine.cu", original);
    CHECK(driver->state().editor.remark().starts_with("Line 1 is not UTF-8"));
    driver->click("Code");
    driver->press(ImGuiMod_Ctrl | ImGuiKey_End);
    driver->type("// more");

    restart();
    driver->state().open(driver->application->user_data.workbook_draft.others().at(0));
    driver->settle();
    CHECK(driver->book().pipeline.result()->ran());
    driver->press(ImGuiMod_Ctrl | ImGuiKey_S);
    for (int asked = 0; asked < 2; ++asked) driver->click("Save here");
    CHECK(bytes_of("mine.cu") == original + "// more");

    driver->click("My program");
    driver->click(driver->application->user_data.program_draft.others().at(0).stem());
    driver->click("Build and run");
    CHECK(program().run()->record.phase == program::RunRecord::Phase::Ended);
}

TEST_CASE_FIXTURE(Homework, "an outside change replaces unsaved edits only if the user says so") {
    open("mine.cu", "// first");
    driver->book().edit("// edited");
    write("mine.cu", "// second");
    REQUIRE(comes_true([] { return UiDriver::sees("Keep my changes"); }));
    driver->click("Keep my changes");
    CHECK(code() == "// edited");

    open("main.cu", "int main() {}");
    program().history.set("int main() { mine; }");
    write("main.cu", "int main() { theirs; }");
    REQUIRE(comes_true([] { return UiDriver::sees("Load the file"); }));
    CHECK(program().code() == "int main() { mine; }");
    driver->click("Load the file");
    CHECK(program().code() == "int main() { theirs; }");
    program().history.undo();
    CHECK(program().code() == "int main() { mine; }");
}

TEST_CASE_FIXTURE(Homework, "a header that appears or changes, however deep it lies, brings a new result") {
    const auto findings = [&] {
        return driver->book().pipeline.result()->ran() ? summary_of(driver->book().pipeline.findings()) : "none";
    };
    fs::create_directory(work.path() / "inner");
    write("step.cuh", "#include \"inner/value.h\"");
    open("mine.cu", kWithHeader);
    CHECK(findings() == "none");
    write("inner/value.h", "#define STEP 1 + blockIdx.x * 32");
    CHECK(comes_true([&] { return findings().empty(); }));
    write("inner/value.h", "#define STEP 1000");
    CHECK(comes_true([&] { return findings().find("out-of-bounds") != std::string::npos; }));
}

TEST_CASE_FIXTURE(Homework,
                  "the editor keeps the keys after Ctrl+Enter, F2, and a click on a line's number or its scroll bar") {
    const auto type_after_each = [&](const std::string& editor, const std::function<std::string()>& text) {
        driver->click(editor);
        driver->press(ImGuiMod_Ctrl | ImGuiKey_End);
        ImGui::SetClipboardText((std::string(40, '\n') + "// ").c_str());
        driver->press(ImGuiMod_Ctrl | ImGuiKey_V);
        driver->press(ImGuiMod_Ctrl | ImGuiKey_Enter);
        driver->press(ImGuiKey_F2);
        driver->type("t");
        const ImRect box = ui::control_boxes().at(editor);
        driver->drag(box.GetBR() + ImVec2(4, -15), {0, -1000});
        driver->type("k");
        CHECK(text().ends_with("// tk"));
        driver->press(ImGuiMod_Ctrl | ImGuiKey_Home);
        driver->click(ui::control_boxes().at(editor).Min + ImVec2(10, 12));
        driver->type("/**/");
        CHECK(text().starts_with("/**/"));
    };
    driver->click("My program");
    type_after_each("Program code", [&] { return program().code(); });
    for (const char* lesson : {"add-vectors", "allocate"}) {
        open_lesson(lesson);
        type_after_each("Code", [&] { return code(); });
    }
    CHECK(current_language().code == "en");
}

}  // namespace
}  // namespace wb::test
