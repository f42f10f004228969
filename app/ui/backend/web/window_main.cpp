// The application as the page's JavaScript sees it. web/page/warpbook.d.ts declares the same functions.
#include <emscripten/bind.h>

#include "tasks/stopwatch.hpp"
#include "text/text.hpp"
#include "ui/backend/web/web_backend.hpp"
#include "ui/frame/application.hpp"

namespace wb::ui {
namespace {

using emscripten::val;

// "LeftArrow", "A" and so on, as ImGui names them.
ImGuiKey key_named(const std::string& name) {
    for (int key = ImGuiKey_NamedKey_BEGIN; key < ImGuiKey_NamedKey_END; ++key)
        if (name == ImGui::GetKeyName(static_cast<ImGuiKey>(key))) return static_cast<ImGuiKey>(key);
    return ImGuiKey_None;
}

val as_array(const ImRect& box) {
    return val::array(std::vector{box.Min.x, box.Min.y, box.GetWidth(), box.GetHeight()});
}

class Window {
public:
    explicit Window(bool is_mac) : backend_(is_mac), application_(backend_, storage::store::default_folders()) {}

    // Returns the seconds until the next frame is due, or -1 if none is.
    double frame(int width, int height, float density) {
        reopen_first();
        if (std::string& error = backend_.file_picker().error_message; !error.empty())
            application_.explore.state.error_message = std::exchange(error, {});
        // Where WebGL is done in software, each picture holds up the keys and the compiler's answers. So the layout is
        // given a few frames to settle, and only the last is drawn.
        constexpr int kMostFrames = 4;
        constexpr double kMostMilliseconds = 10;
        const tasks::Stopwatch stopwatch;
        bool last = false;
        for (int frames = 1; !last; ++frames) {
            backend_.begin_frame(width, height);
            application_.frame(density);
            last =
                frames == kMostFrames || stopwatch.milliseconds() > kMostMilliseconds || backend_.time_to_sleep() != 0;
            backend_.end_frame(last ? WebBackend::Draw::IfChanged : WebBackend::Draw::Never);
        }
        return backend_.time_to_sleep().value_or(-1);
    }

    void modifiers(bool ctrl, bool shift, bool alt, bool meta) {
        for (const auto& [key, down] :
             {std::pair{ImGuiMod_Ctrl, ctrl}, {ImGuiMod_Shift, shift}, {ImGuiMod_Alt, alt}, {ImGuiMod_Super, meta}})
            io_.AddKeyEvent(key, down);
    }
    void key(const std::string& name, bool down) { io_.AddKeyEvent(key_named(name), down); }
    void text(const std::string& typed) { io_.AddInputCharactersUTF8(typed.c_str()); }
    void set_clipboard(const std::string& pasted) { backend_.clipboard = pasted; }
    void pointer(float x, float y, bool is_touch) {
        io_.AddMouseSourceEvent(is_touch ? ImGuiMouseSource_TouchScreen : ImGuiMouseSource_Mouse);
        io_.AddMousePosEvent(x, y);
    }
    void button(int number, bool down) { io_.AddMouseButtonEvent(number, down); }
    void wheel(float x, float y) { io_.AddMouseWheelEvent(x, y); }
    void focus(bool has_it) { io_.AddFocusEvent(has_it); }
    int cursor() const { return ImGui::GetMouseCursor(); }
    bool wants_text() const { return io_.WantTextInput; }

    void open(const std::string& file) {
        reopen_first();
        application_.open(file);
    }
    void take_picked(const std::string& file) { backend_.file_picker().take_picked(file); }
    void open_link(const std::string& link) {
        reopen_first();
        application_.open_link(link);
    }
    void left_full_screen() {
        if (application_.presenting()) application_.present(false);
    }
    void notice(const std::string& failure) { application_.notice_bar.add({failure, true}); }

    std::string language() const { return current_language().code; }
    std::string place() const { return application_.place(); }
    std::string fragment() { return application_.fragment(); }
    std::string title() const { return application_.title(); }
    std::string headline() { return application_.headline(); }
    bool would_lose_work() const { return application_.would_lose_work(); }
    bool has_picture() {
        const Explore* shown = application_.on_screen();
        return shown == nullptr || shown->state.book.pipeline.result() != nullptr;
    }
    bool settled() const { return application_.settled() && backend_.time_to_sleep() != 0; }

    // The rest is for the tests and the benchmark. They find a control by the name that it shows.
    val box_of(const std::string& control) const {
        const auto found = control_boxes().find(control);
        return found == control_boxes().end() ? val::null() : as_array(found->second);
    }
    val box_of_cell(int cell) {
        const std::optional<ImRect> box = application_.on_screen()->grid_pane.memory.box_of(cell);
        return box ? as_array(*box) : val::null();
    }
    std::string notices() const {
        std::string all;
        for (const auto& each : application_.notice_bar.notices()) all += each.text + "\n";
        return all;
    }
    void launch_again() { application_.book.pipeline.launch_again(); }
    double launch_milliseconds() const { return application_.book.pipeline.last_good()->milliseconds; }
    std::string launched_code() {
        const launch::LaunchResultPointer& result = application_.on_screen()->state.book.pipeline.last_good();
        return result ? result->build->request.source.text : "";
    }

private:
    // Once the page's services are there. The address then has the last word on the tab and the code.
    void reopen_first() {
        if (!std::exchange(reopened_, true)) application_.reopen();
    }

    bool reopened_ = false;
    WebBackend backend_;
    ImGuiIO& io_ = ImGui::GetIO();
    Application application_;
};

EMSCRIPTEN_BINDINGS(window) {
    emscripten::class_<Window>("Window")
        .constructor<bool>()
        .function("frame", &Window::frame)
        .function("modifiers", &Window::modifiers)
        .function("key", &Window::key)
        .function("text", &Window::text)
        .function("setClipboard", &Window::set_clipboard)
        .function("pointer", &Window::pointer)
        .function("button", &Window::button)
        .function("wheel", &Window::wheel)
        .function("focus", &Window::focus)
        .function("cursor", &Window::cursor)
        .function("wantsText", &Window::wants_text)
        .function("open", &Window::open)
        .function("takePicked", &Window::take_picked)
        .function("openLink", &Window::open_link)
        .function("leftFullScreen", &Window::left_full_screen)
        .function("notice", &Window::notice)
        .function("language", &Window::language)
        .function("place", &Window::place)
        .function("fragment", &Window::fragment)
        .function("title", &Window::title)
        .function("headline", &Window::headline)
        .function("wouldLoseWork", &Window::would_lose_work)
        .function("hasPicture", &Window::has_picture)
        .function("settled", &Window::settled)
        .function("boxOf", &Window::box_of)
        .function("boxOfCell", &Window::box_of_cell)
        .function("notices", &Window::notices)
        .function("launchAgain", &Window::launch_again)
        .function("launchMilliseconds", &Window::launch_milliseconds)
        .function("launchedCode", &Window::launched_code);
}

}  // namespace
}  // namespace wb::ui
