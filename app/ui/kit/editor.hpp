// A code editor. ImGui's text field does the typing and selecting, unseen, and the coloured text is drawn over it.
// The text and its history belong to the caller.
#pragma once

#include <map>
#include <optional>

#include "trace/limits.hpp"
#include "ui/kit/code.hpp"
#include "ui/kit/controls.hpp"

namespace wb::ui {

// With \n at the ends of its lines. Nothing if the clipboard holds no text.
std::optional<std::string> clipboard_text();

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
    };

    Editor() = default;
    explicit Editor(Kind kind) : Editor(kind, kind == Kind::Code ? limits::kSourceBytes : limits::kLogBytes) {}
    Editor(Kind kind, uint64_t max_bytes) : kind_(kind), max_bytes_(max_bytes) {}

    // A text that is past the limit could not be opened again. It is refused, and the editor says so.
    bool takes(size_t bytes);
    const std::string& remark() const { return remark_; }  // shown above the text

    // `hint` shows while the text is empty.
    Edit draw(const std::string& name, const std::string& text, ImVec2 size, const Marks& marks = {},
              std::string_view hint = {});
    void reveal(uint32_t line) { line_to_reveal_ = line; }
    static float height_for(size_t lines);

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
    uint32_t line_to_reveal_ = 0;
    uint64_t gesture_ = 0;
    double typed_at_ = 0;
};

}  // namespace wb::ui
