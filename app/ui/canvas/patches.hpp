// Draws a section through textures, for when its cells are tiny. A patch is made when it is first seen, and kept, so
// that panning costs a few quads however many cells there are.
#pragma once

#include <map>

#include "picture/raster.hpp"
#include "ui/canvas/screen.hpp"
#include "ui/shell.hpp"

namespace wb::ui {

class Patches {
public:
    explicit Patches(Shell& shell) : shell_(shell) {}
    ~Patches() { clear(); }
    Patches(const Patches&) = delete;
    Patches& operator=(const Patches&) = delete;

    void draw(const picture::Projection& projection, picture::Drawing& drawing);
    void clear();  // whenever the scene changes

private:
    struct Uploaded {
        ImTextureID texture;
        std::vector<uint64_t> lonely;
    };
    const Uploaded& patch(const picture::Section& section, picture::PatchKey key);

    Shell& shell_;
    std::map<std::pair<const picture::Section*, picture::PatchKey>, Uploaded> uploaded_;
};

}  // namespace wb::ui
