// One warp's 32 lanes, and where they go in memory, the same in the window and in an exported picture.
#pragma once

#include <functional>

#include "picture/scene_renderer.hpp"
#include "replay/step_log.hpp"

namespace wb::picture {

class WarpPainter {
public:
    static constexpr double kRequestEms = 6.55;  // the height that sectors and banks need

    WarpPainter(Surface& surface, const Theme& theme) : surface_(surface), theme_(theme), cells_(surface, theme) {}

    void draw_lanes(const Box& box, const Shape& shape, const replay::Step& step);
    void draw_sectors(const Box& box, const RequestSample& request);
    void draw_banks(const Box& box, const RequestSample& request);

private:
    // Where a lane's line ends, and in which colour.
    struct Target {
        double x = 0;
        Colour colour = kClear;
    };

    Box memory_row(const Box& box) const;
    Box label_row(const Box& box) const;
    Box slot(const Box& row, size_t index, size_t count) const;
    TextStyle label_style(const Box& row) const;
    void label(const Box& box, TextStyle type, const std::string& text, Colour ink);
    void draw_slot(const Box& row, uint32_t number, std::optional<Colour> fill);
    void draw_requesting_lanes(const Box& box, const RequestSample& request,
                               const std::function<Target(uint32_t offset)>& target_of);

    Surface& surface_;
    const Theme& theme_;
    SceneRenderer cells_;
};

}  // namespace wb::picture
