// The fonts, the scale and the theme in force. Views measure in ems and take colours from the theme.
#pragma once

#include <imgui.h>

#include "picture/surface.hpp"

namespace wb::ui {

using picture::Colour;
using picture::Face;

enum class Size : uint8_t { Small, Body, Large };

void load_fonts();                                           // once, after ImGui's context is made
void set_style(const picture::Theme& colours, float scale);  // before each frame

const picture::Theme& theme();
float em(double count = 1);  // in whole pixels
inline ImVec2 ems(double x, double y) { return {em(x), em(y)}; }
float hairline();

struct Font {
    Size size = Size::Body;
    Face face = Face::Regular;

    ImFont* handle() const;
    float height() const;
    float width(std::string_view text) const;
    void draw(ImVec2 at, Colour colour, std::string_view text) const;
    void draw_centred(ImVec2 centre, Colour colour, std::string_view text) const;
};

inline constexpr Font kBody{}, kBold{Size::Body, Face::Bold}, kSmall{Size::Small}, kLabel{Size::Small, Face::Bold};
inline constexpr Font kTitle{Size::Large, Face::Bold}, kCode{Size::Small, Face::Mono};

// For ImGui's own widgets, until the end of the scope.
class UseFont {
public:
    explicit UseFont(Font font) { ImGui::PushFont(font.handle(), font.height()); }
    ~UseFont() { ImGui::PopFont(); }
    UseFont(const UseFont&) = delete;
    UseFont& operator=(const UseFont&) = delete;
};

}  // namespace wb::ui
