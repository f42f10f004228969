// A section whose cells are too small to draw one by one, as one image. Each texel shows the worst of its cells.
#pragma once

#include "export/export_surface.hpp"
#include "picture/projection.hpp"

namespace wb::exporting {

void draw_as_image(ExportSurface& surface, const picture::Projection& projection, const picture::Theme& theme);

}  // namespace wb::exporting
