// The list of names beneath the word that is being typed. It never changes the text unasked: Tab or a click takes a
// name, and Enter takes one only if the learner has asked for the list or moved in it.
#pragma once

#include <imgui_internal.h>

#include <optional>

#include "ui/editor/completion.hpp"

namespace wb::ui {

class CompletionList {
public:
    void offer(Completions completions, Offer offer);
    void close() { completions_ = {}; }
    bool is_open() const { return !completions_.names.empty(); }
    TextSpan word() const { return completions_.word; }

    // Returns whether a key was the list's own, and so is not the editor's.
    bool handle_keys();
    void draw(const ImRect& word_box);  // beneath it, or above where there is no room

    // Puts in the name that was taken by a key or a click, if one was.
    bool insert_taken(Document& document);

private:
    Completions completions_;
    size_t chosen_ = 0, first_shown_ = 0;
    bool deliberate_ = false, taken_ = false;
};

}  // namespace wb::ui
