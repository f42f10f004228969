// An editor with a text and a history of its own.
#pragma once

#include "ui/editor/editor.hpp"
#include "workbook/history.hpp"

namespace wb::ui {

class TextBuffer {
public:
    explicit TextBuffer(Editor::Kind kind = Editor::Kind::Code) : editor(kind) {}

    const std::string& text() const { return history.current(); }

    void replace(std::string text) {
        if (editor.takes(text.size())) history.set(std::move(text));
    }

    void draw(const std::string& name, ImVec2 size, const Editor::Marks& marks = {}, std::string_view hint = {}) {
        Editor::Edit request = editor.draw(name, text(), size, marks, hint);
        if (request.text) history.set(std::move(*request.text), request.gesture);
        if (request.undo) history.undo();
        if (request.redo) history.redo();
    }

    Editor editor;
    workbook::History<std::string> history{""};
};

}  // namespace wb::ui
