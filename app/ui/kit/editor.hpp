// A code editor. ImGui's text field does the typing and selecting, unseen, and the coloured text is drawn over it.
// The text and its history belong to the caller.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>

#include "trace/limits.hpp"
#include "ui/kit/code.hpp"
#include "ui/kit/controls.hpp"

namespace wb::ui {

// With \n at the ends of its lines. Nothing if the clipboard holds no text.
std::optional<std::string> clipboard_text();

// What a view of a running kernel adds to the editor, for one frame. Lines count from 1.
struct EditorExtras {
    std::optional<std::set<uint32_t>> breakpoints;  // with these, even none, the gutter can be clicked
    std::map<uint32_t, std::string> remarks;        // after the ends of lines, and shortened to the room there
    // A tooltip for the name under the pointer, or nothing. A member comes with what it belongs to: "threadIdx.x".
    std::function<std::string(std::string_view name, uint32_t line)> describe;
    // Draws `menu_row`s at the top of the context menu, which was opened on `line`.
    std::function<void(uint32_t line)> menu;
};

class Editor {
public:
    enum class Kind : uint8_t { Code, Plain };

    struct Mark {
        Colour tint = picture::kClear, ink = picture::kClear;
        std::string note;  // shown when the pointer rests on the line
    };
    using Marks = std::map<uint32_t, Mark>;  // by line, from 1

    struct Edit {
        std::optional<std::string> text;
        uint64_t gesture = 0;  // the same throughout a burst of typing
        bool undo = false, redo = false;
        uint32_t gutter_line = 0;  // whose gutter was clicked
    };

    Editor() = default;
    explicit Editor(Kind kind) : Editor(kind, kind == Kind::Code ? limits::kSourceBytes : limits::kLogBytes) {}
    Editor(Kind kind, uint64_t max_bytes) : kind_(kind), max_bytes_(max_bytes) {}

    // A text that is past the limit could not be opened again. It is refused, and the editor says so.
    bool takes(size_t bytes);
    const std::string& remark() const { return remark_; }  // shown above the text

    // `hint` shows while the text is empty.
    Edit draw(const std::string& name, const std::string& text, ImVec2 size, const Marks& marks = {},
              std::string_view hint = {}, const EditorExtras& extras = {});
    void reveal(uint32_t line) { line_to_reveal_ = line; }
    uint32_t cursor_line() const { return line_of(cursor_); }
    static float height_for(size_t lines);
    // With the gutter, its breakpoints and the scroll bar, for a text of `lines`.
    static float width_for(size_t columns, size_t lines = 99);

    // For presenting: the code shrinks to fit its box, and once it is as small as can be read its long lines wrap.
    bool fit_to_box = false;

private:
    struct Line {
        size_t begin = 0, length = 0;
        Highlighter state;  // at its start
    };

    void index();
    float draw_remark();  // returns its height
    void keep_keys(ImGuiID id);
    void paste(ImGuiInputTextCallbackData& data);
    void on_callback(ImGuiInputTextCallbackData& data);
    void paint(ImVec2 origin, const Marks& marks) const;
    void paint_margin(float top, float width, const Marks& marks) const;
    void paint_extras(ImVec2 origin, const EditorExtras& extras, uint32_t gutter_line) const;
    std::string note_at(ImVec2 place, const Marks& marks, const EditorExtras& extras) const;
    uint32_t line_of(size_t offset) const;
    std::string_view text_of_line(size_t index) const;
    void follow(ImVec2 origin, float margin, size_t cursor);
    std::pair<size_t, size_t> visible_lines(float top) const;

    Kind kind_ = Kind::Code;
    uint64_t max_bytes_ = limits::kSourceBytes;
    std::string remark_;
    size_t undecoded_line_ = 0;  // the first with a byte that is not UTF-8, from 1
    bool refused_ = false, field_differs_ = false, pasting_ = false, had_keys_ = false;
    std::string text_;
    const std::string* replacement_ = nullptr;  // for the text in the field, while that has the keyboard
    std::vector<Line> lines_{1};
    size_t columns_ = 0, cursor_ = 0;
    int frames_to_follow_ = 0;
    uint32_t line_to_reveal_ = 0, menu_line_ = 0;
    bool gutter_held_ = false;
    uint64_t gesture_ = 0;
    double typed_at_ = 0;
};

}  // namespace wb::ui
