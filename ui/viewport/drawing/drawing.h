#pragma once

#include "core/evaluate/frame.h"
#include "core/render/scene/panorama.h"

#include <QColor>

#include <list>
#include <memory>

namespace inbetween {

// All that the viewport asks of its drawing back end, as plain values.

inline Vec4 inkOf(const QColor& colour, float opacity = 1) {
    return {colour.redF(), colour.greenF(), colour.blueF(), colour.alphaF() * opacity};
}

/// A smooth line whose width is in pixels. With no length it is a dot.
struct Stroke {
    Vec3 from;
    float fromWidth;
    Vec3 to;
    float toWidth;
    Vec4 ink;             ///< Display sRGB, and opacity.
    float endOpacity = 1; ///< Multiplies the opacity toward `to`.
    float square = 0;     ///< One cuts the ends off straight.
};
using Strokes = std::vector<Stroke>;

inline Stroke line(const Vec3& from, const Vec3& to, const Vec4& ink, float width = 1.25F) {
    return {from, width, to, width, ink};
}

struct DrawnMesh {
    const PlacedObject* object;
    bool selected = false;
    std::optional<Vec4> ghost{}; ///< A linear colour and an opacity, in place of its materials.
};

enum class Shading : std::uint8_t { Wireframe, Solid, Lit, Silhouette };

struct Lighting {
    Vec3 floor = Vec3::Zero();
    Vec3 ceiling = Vec3::Zero();
    std::vector<PlacedLight> lamps{};
    bool isFull = false; ///< As the render will be, as far as that can be drawn. It costs more.
    Look look{};
    std::shared_ptr<const Panorama> panorama{}; ///< The frame's world turns it, and gives its strength.
};

struct Drawing {
    static constexpr int mostCoarseness = 3;

    const Frame* frame = nullptr; ///< Holds the materials.
    PlacedCamera camera{};
    Mat4 viewProjection = Mat4::Identity();
    Lighting lighting{};
    bool wireframe = false;
    bool xray = false;
    bool silhouette = false; ///< Meshes are black, on a pale ground.
    std::vector<DrawnMesh> meshes{};
    std::list<PlacedObject> extras{}; ///< Holds those of `meshes` that are not in the frame.
    Strokes inScene{};                ///< In the world, where meshes hide them.
    Strokes overlay{};                ///< In the widget's pixels, over everything, in order.

    PlacedCamera plateCamera{}; ///< Stand-ins show its plate, which has been decoded. Its own view has that behind all.
    int coarseness = 0;         ///< Each step draws a heavy mesh with a third as many triangles.

    bool isToon(const Material& material) const {
        return (material.isToon() || frame->output.isToon()) && !wireframe && !xray && !silhouette;
    }
};

} // namespace inbetween
