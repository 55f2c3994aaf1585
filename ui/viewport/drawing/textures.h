#pragma once

#include "core/image/mip_map.h"
#include "core/image/picture.h"
#include "ui/viewport/drawing/stages.h"

namespace inbetween {

/// Pictures on the graphics card, each kept while any draw call holds it.
class Textures {
public:
    using Handle = std::shared_ptr<OwnedNode<Qt3DRender::QAbstractTexture>>;

    explicit Textures(Stages& stages) : stages_(&stages) {}

    /// White for a texture with no picture.
    Handle get(const Texture& texture, Encoding encoding);

private:
    Stages* stages_;
    std::map<std::tuple<Revision, Wrap, Wrap, bool, Reading, Encoding>, Handle::weak_type> loaded_;
};

} // namespace inbetween
