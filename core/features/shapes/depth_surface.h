#pragma once

#include "core/features/footage/plate.h"
#include "core/features/framework/building.h"
#include "core/features/framework/constraint.h"
#include "core/image/image_files.h"
#include "core/math/affine.h"
#include "core/math/rotation.h"
#include "core/procedural/fractals.h"

namespace inbetween {

enum class DepthCoding : std::uint8_t { Disparity, Linear, Metres };

/// The surface that a camera saw, from a picture of its depths.
struct DepthSurface {
    static constexpr Presentation presentation{.icon = "implicit"};

    ObjectId camera{};
    Texture picture{};
    DepthCoding coding = DepthCoding::Disparity;
    float near = 2;
    float far = 20;
    float tear = 0;
    int cells = 400;

    bool isRelative() const { return coding != DepthCoding::Metres; }
    void check() const { refuseFaces(static_cast<double>(cells) * cells); }

    float depthOf(float level) const {
        constexpr float furthest = 2000;
        const float relative =
            coding == DepthCoding::Linear ? std::lerp(near, far, level) : 1 / std::lerp(1 / far, 1 / near, level);
        const float depth = isRelative() ? relative : level;
        return depth > 0 ? std::min(depth, furthest) : furthest;
    }

    Built build(const BuildContext& context) const {
        requireTarget(context, camera, translatable("Choose a camera."));
        if (!picture.picture) {
            throw Error("Choose a picture whose brightness is depth.");
        }
        const auto levels = context.cache.get(Fingerprint().add('d').add(picture.picture.revision()),
                                              [this] { return decodeGrey(*picture.picture); });
        const auto* found = context.query.find<Camera>(camera);
        const Camera lens = found ? *found : Camera();
        const auto* plate = context.query.find<Plate>(camera);
        const Eigen::Array2f size(levels->width, levels->height);
        const float aspect = plate && plate->footage ? plate->footage->aspect : size.x() / size.y();
        const Affine world = context.query.worldOf(camera);
        const Affine placing = safeInverse(context.query.parentSpaceOf(context.object)) *
                               Eigen::Translation3f(world.translation()) *
                               lookRotation(-world.linear().col(2), world.linear().col(1));
        const Eigen::Array2i counts =
            (size * std::min(static_cast<float>(cells) / size.maxCoeff(), 1.0F)).ceil().cast<int>() + 1;
        Raster<Vec3> points(counts.x(), counts.y(), Vec3::Zero());
        for (int node = 0; node < counts.prod(); ++node) {
            const Eigen::Array2f share =
                Eigen::Array2i(node % counts.x(), node / counts.x()).cast<float>() / (counts - 1).cast<float>();
            const Eigen::Array2i pixel = (share * size).min(size - 1).cast<int>();
            const Ray ray = lens.rayAt({(share.x() - 0.5F) * aspect, 0.5F - share.y()});
            const float slant = lens.isPanorama() ? 1 : -ray.direction.z();
            points.pixels[node] = placing * ray.at(depthOf(levels->at(pixel.x(), pixel.y())) / slant);
        }
        return {meshOfGrid(points, [&](const std::array<Vec3, 4>& corners) {
            const auto distanceOf = [&](const Vec3& point) { return (point - placing.translation()).norm(); };
            const auto [nearest, furthest] = std::ranges::minmax(corners, {}, distanceOf);
            return tear == 0 || distanceOf(furthest) <= (1 + tear) * distanceOf(nearest);
        })};
    }

    static Schema describe() {
        using D = DepthSurface;
        return schema<D>(
            "depthSurface", "Depth surface",
            {property<&D::camera>("camera", "Camera", "Whose view it fills").naming({ObjectKind::Camera}),
             property<&D::picture>("picture", "Depth image", "As large a view as the camera's").asWhole(),
             property<&D::coding>("coding", "Coding", "Phones give disparity, and renderers give metres in an EXR")
                 .oneOf({{"disparity", "Disparity: white is near"},
                         {"linear", "Depth: white is far"},
                         {"metres", "Metres"}}),
             sizeProperty<&D::near>("near", "Least depth", "The least depth").atLeast(1e-3F).when<&D::isRelative>(),
             sizeProperty<&D::far>("far", "Most depth", "The greatest depth").atLeast(1e-3F).when<&D::isRelative>(),
             property<&D::tear>("tear", "Tear at",
                                "It parts where depth jumps by more than this share. At 0 it stretches")
                 .between(0, 10),
             property<&D::cells>("cells", "Cells", "Along its longer side").between(1, 1e5F)});
    }
};

} // namespace inbetween
