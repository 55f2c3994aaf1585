#pragma once

#include "ui/viewport/view/view.h"

namespace inbetween {

/// The strokes that stand for objects with no mesh, in the overlay, with the object that each belongs to.
struct Glyphs {
    Strokes strokes;
    std::vector<ObjectId> owners;
};

/// `inkFor` gives an object's colour, or nothing to leave it out.
Glyphs glyphsOf(const Frame& frame, const View& view, float outputAspect,
                const std::function<std::optional<Vec4>(const PlacedObject&)>& inkFor);

/// A ring of straight strokes about `centre`, through the ends of two radii.
void addRing(Strokes& strokes, const Vec3& centre, const Vec3& first, const Vec3& second, const Vec4& ink, float width,
             int sides = 24);
void addWires(Strokes& strokes, const Wires& wires, const Affine& world, const Vec4& ink, float width = 1.25F);

/// Adds to the overlay as much of a stroke in the world as is in front of the camera.
void addProjected(Strokes& overlay, const View& view, const Stroke& stroke);

/// A dot with a dark rim, at a pixel or at a point of the world.
void addDot(Strokes& overlay, const Vec2& pixel, const QColor& colour, float width);
void addDot(Strokes& overlay, const View& view, const Vec3& point, const QColor& colour, float width);

/// A filled rectangle of the overlay.
Stroke block(const Vec2& low, const Vec2& high, const Vec4& ink);
void addRectangle(Strokes& strokes, const Vec2& low, const Vec2& high, const Vec4& ink);

} // namespace inbetween
