#pragma once

#include "core/features/scene/camera.h"
#include "core/image/mip_map.h"
#include "core/image/picture.h"
#include "ui/viewport/drawing/instances.h"
#include "ui/viewport/drawing/stages.h"

namespace inbetween {

/// Pictures on the graphics card, each kept while any draw call holds it.
class Textures {
public:
    using Handle = std::shared_ptr<OwnedNode<Qt3DRender::QAbstractTexture>>;

    /// A picture is halved until it has no more than `largest` texels on a side.
    Textures(Stages& stages, int largest) : stages_(&stages), largest_(largest) {}

    /// White for a texture with no picture.
    Handle get(const Texture& texture, Encoding encoding);

private:
    Stages* stages_;
    int largest_;
    std::map<std::tuple<Revision, Wrap, Wrap, bool, Reading, Encoding>, Handle::weak_type> loaded_;
};

/// One texture whose picture changes from frame to frame. A new one would take Qt3D several frames to show.
class PlateTexture {
public:
    explicit PlateTexture(Stages& stages) : stages_(&stages) {}

    /// The picture has its pixels.
    const Textures::Handle& show(const Shared<Picture>& picture);

private:
    Stages* stages_;
    Textures::Handle texture_;
    Shared<Picture> shown_;
};

/// Has a draw call's shaders project a camera's plate.
void setPhoto(Instances& node, const PlacedCamera& camera, const Textures::Handle& texture);

/// A panorama's light, which `make` gives on another thread.
Textures::Handle panoramaTexture(Stages& stages, std::function<Raster<Vec3>()> make);

} // namespace inbetween
