#pragma once

#include "core/features/scene/camera.h"
#include "core/features/scene/light.h"
#include "core/image/pyramid.h"

namespace inbetween {

/// Surroundings that are guessed from a plate. Within the camera's view they are the plate, and beyond it they are its
/// mirror image, ever more blurred. A picture seldom shows what lights it, so there is light from overhead too, as much
/// as makes a grey thing as bright as the plate is on the whole.
class PlateLight {
public:
    /// `pyramid` may be of a smaller copy of the camera's plate.
    PlateLight(PlacedCamera camera, std::shared_ptr<const Pyramid> pyramid);

    Vec3 at(const Vec3& direction) const;
    /// The mean of all directions below the horizon, or above.
    Vec3 meanOfHalf(bool upper) const;
    /// Multiplies the studio's sun, in a scene with no light of its own.
    float exposure() const { return exposure_; }
    /// The scene's own lights stand for most of what is overhead.
    void giveWayToLamps() { overhead_ /= 6; }

private:
    PlacedCamera camera_;
    std::shared_ptr<const Pyramid> pyramid_;
    float halfAngle_; ///< Of the view, from side to side.
    float exposure_;
    float overhead_ = 0.6F;
};

} // namespace inbetween
