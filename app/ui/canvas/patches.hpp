// Draws a section through textures, for when its cells are tiny. A patch is made when it is first seen, and kept, so
// that panning costs a few quads however many cells there are.
#pragma once

#include <map>

#include "picture/raster.hpp"
#include "ui/backend/backend.hpp"
#include "ui/canvas/imgui_surface.hpp"

namespace wb::ui {

class Patches {
public:
    explicit Patches(Backend& backend) : backend_(backend) {}
    ~Patches() { clear(); }
    Patches(const Patches&) = delete;
    Patches& operator=(const Patches&) = delete;

    void draw(const picture::Projection& projection, picture::SceneRenderer& renderer);
    void clear();  // whenever the scene changes

private:
    struct Uploaded {
        ImTextureID texture;
        std::vector<uint64_t> lonely;
    };
    const Uploaded& patch(const picture::Section& section, picture::PatchKey key);

    Backend& backend_;
    std::map<std::pair<const picture::Section*, picture::PatchKey>, Uploaded> uploaded_;
};

}  // namespace wb::ui
