#pragma once

#include "core/edit/scene/looks.h"
#include "core/render/renderer.h"
#include "tests/support/lab.h"

namespace inbetween {

/// A stage with a camera, which at first has a narrow view straight down on the origin.
struct FilmSet : Lab {
    FilmSet();

    Shot shot(double number = 1) const;
    RenderPasses passes(double number = 1, std::uint32_t seed = 0) const;
    Vec3 meanLight() const;
    float brightness() const { return meanLight().y(); }

    ObjectId paint(ObjectId mesh, const Material& material);
    void surroundWith(float light);
    void aim(const Vec3& eye, const Vec3& target, float focalLength);
    void resize(int width, int height, int samples);

    /// A glass ball and a metal ring on a floor, beside a pool with a rippled top, under a panel of light.
    void buildGlassware();
    /// A matt room with a red wall, a green wall, a block and a ball, lit by a glowing square.
    void buildRoom();

    PlacedCamera camera;
    Output output{.width = 4, .height = 4, .samples = 256, .bounces = 0, .denoise = false, .noiseLimit = 0};
};

inline Material mattOf(const Vec3& colour) {
    return {.colour = {colour}, .model = MaterialModel::Lambert};
}

/// The largest difference in any colour over a square grid of blocks, as a share of the reference there. Two hundredths
/// are added to that, so that black blocks do not count for too much.
float blockGap(const RenderPasses& passes, const RenderPasses& reference, int blocks);

} // namespace inbetween
