#pragma once

#include "core/base/progress.h"
#include "core/render/methods/surfel_tree.h"
#include "core/render/scene/lit_scene.h"

namespace inbetween {

/// A scene as a cloud of about `count` surfels, finest where the camera looks, with its direct and bounced light baked
/// in. Glass and particles are left out. Throws Cancelled when asked to.
class SurfelCloud {
public:
    SurfelCloud(const LitScene& scene, int count, const Progress& progress);

    /// The light that a white, matt surface gets from the cloud and an even sky.
    Vec3 lightAt(const Vec3& place, const Vec3& normal) const;

private:
    const LitScene* scene_;
    float fineness_; ///< A surfel's side, over its remoteness.
    SurfelTree tree_;
};

} // namespace inbetween
