// A code editor. The text and its history belong to the caller.
//
// It is not one of ImGui's text fields, which cannot colour or wrap their text, and forget their selection when a menu
// or the find bar takes the keys. editor.cpp has a frame's steps, editor_keys.cpp and editor_pointer.cpp the input, and
// editor_paint.cpp the drawing.
#pragma once

#include <utility>

#include "trace/limits.hpp"
#include "ui/editor/commands.hpp"
#include "ui/editor/completion_list.hpp"
#include "ui/editor/find_bar.hpp"
#include "ui/editor/marks.hpp"
#include "ui/editor/text_layout.hpp"

namespace wb::ui {

// With \n at the ends of its lines. Nothing if the clipboard holds no text.
std::optional<std::string> clipboard_text();

class Editor {
public:
    enum class Kind : uint8_t { Code, Plain };

    using Mark = LineMark;
    using Marks = std::map<uint32_t, Mark>;  // by line, from 1

    struct Edit {
        std::optional<std::string> text;
        uint64_t gesture = 0;  // the same throughout a burst of typing
        bool undo = false, redo = false;
        bool pasted = false;       // `text` is what a paste left
        uint32_t gutter_line = 0;  // whose gutter was clicked
    };

    Editor() = default;
    explicit Editor(Kind kind) : Editor(kind, kind == Kind::Code ? limits::kSourceBytes : limits::kLogBytes) {}
    Editor(Kind kind, uint64_t max_bytes) : kind_(kind), max_bytes_(max_bytes) {}
    // The layout refers to the text.
    Editor(const Editor&) = delete;
    Editor& operator=(const Editor&) = delete;

    // For presenting: the code shrinks to fit its box, and once it is as small as can be read its long lines wrap.
    bool fit_to_box = false;
    bool read_only = false;

    // A text that is past the limit could not be opened again. It is refused, and the editor says so.
    bool takes(uint64_t bytes);
    const std::string& remark() const { return remark_; }  // shown above the text

    // `hint` shows while the text is empty.
    Edit draw(const std::string& name, const std::string& text, ImVec2 size, const Marks& marks = {},
              std::string_view hint = {}, const EditorExtras& extras = {});
    void reveal(uint32_t line) { line_to_reveal_ = line; }

    bool in_use() const { return has_keys_ || find_bar_.is_open(); }  // the learner is writing or searching
    uint32_t cursor_line() const { return layout_.rows()[layout_.row_of(document_.cursor)].line; }
    const Document& document() const { return document_; }
    const TextLayout& layout() const { return layout_; }
    ImVec2 place_of(size_t offset) const { return origin_ + layout_.place_of(offset); }  // on the screen

    static float height_for(size_t lines);
    // With the gutter, its breakpoints and the scroll bar, for a text of `lines`.
    static float width_for(size_t columns, size_t lines = 99);

private:
    // What has changed the text in this frame. Typing may join the last step of the history.
    enum class Change : uint8_t { None, Typing, Command };

    void take_text(const std::string& text);
    void index();
    void keep_or_lose_keys();
    void draw_bars(const std::string& name);
    void report_change(const std::string& before, Edit& request);
    void lay_out(ImVec2 size, bool has_breakpoints);
    void scroll_to(size_t offset, float spare_rows);

    EditorAbilities abilities() const { return {!read_only, kind_ == Kind::Code, !document_.selection().empty()}; }
    void handle_keys(Edit& request);
    void type_characters();
    void erase();
    void move_cursor();
    void move_by_rows(int rows);
    void run(EditorCommand command, Edit& request);

    void handle_pointer(const Marks& marks, const EditorExtras& extras, Edit& request);
    void select_with_pointer(size_t offset);
    std::string note_at(ImVec2 place, const Marks& marks, const EditorExtras& extras) const;
    void draw_menu(const EditorExtras& extras);

    void paint(const Marks& marks, std::string_view hint, const EditorExtras& extras) const;
    void paint_highlights(size_t row, TextSpan visible) const;
    void paint_code(size_t row, TextSpan visible) const;
    void paint_underlines(size_t row, TextSpan visible, const Mark& mark) const;
    void paint_gutter(size_t row, const Mark* mark, const EditorExtras& extras) const;
    void paint_text(ImVec2 at, Colour colour, std::string_view text) const;
    void paint_cursor() const;
    ImRect box_of(size_t row, TextSpan span) const;
    std::optional<TextSpan> span_of(const Underline& underline, size_t row) const;

    Kind kind_ = Kind::Code;
    uint64_t max_bytes_ = limits::kSourceBytes;
    Document document_;
    std::string code_;           // the text without its comments and strings; empty for plain text
    size_t undecoded_line_ = 0;  // the first with a byte that is not UTF-8, from 1
    TextLayout layout_;
    FindBar find_bar_;
    CompletionList completions_;
    std::string remark_;
    bool refused_ = false, must_paste_by_key_ = false;

    Change change_ = Change::None;
    std::optional<EditorCommand> from_menu_;  // for the next frame
    std::optional<Offer> wants_completions_;
    uint64_t gesture_ = 0;
    double typed_at_ = 0;

    bool has_keys_ = false, takes_keys_ = false, menu_open_ = false, was_fitted_ = false;
    ImGuiID window_ = 0;
    int drawn_in_frame_ = 0;

    ImRect view_;
    ImVec2 origin_;  // of the text, on the screen
    float gutter_ = 0;
    std::optional<float> goal_x_;  // which Up and Down keep to, across shorter lines
    bool follows_cursor_ = false, typed_since_pointing_ = false;
    uint32_t line_to_reveal_ = 0, menu_line_ = 0, pointed_gutter_ = 0;
};

}  // namespace wb::ui
