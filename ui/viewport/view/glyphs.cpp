#include "ui/viewport/view/glyphs.h"

#include "ui/viewport/view/path_strokes.h"
#include "ui/widgets/theme.h"

namespace inbetween {
namespace {

constexpr float glyphWidth = 1.5F;

/// Glyphs keep their size on the screen, so that they suit a scene of any scale.
struct GlyphMaker {
    Affine place; ///< Its unit is a pixel.
    Vec4 ink;
    Strokes& strokes;

    void add(const Vec3& from, const Vec3& to) const {
        strokes.push_back(line(place * from, place * to, ink, glyphWidth));
    }

    void ring(const Vec3& centre, float radius) const {
        addRing(strokes, place * centre, place.linear().col(0) * radius, place.linear().col(1) * radius, ink,
                glyphWidth);
    }

    void empty() const {
        for (int axis = 0; axis < 3; ++axis) {
            add(-10 * Vec3::Unit(axis), 10 * Vec3::Unit(axis));
        }
    }

    void camera(const Camera& lens, float aspect) const {
        const float slope = lens.isPerspective() ? lens.halfHeightAt(1) : 0.35F;
        const Vec3 corner = Vec3(slope * aspect, slope, -1).normalized() * 56;
        const std::array<Vec3, 4> signs{Vec3(1, 1, 1), Vec3(-1, 1, 1), Vec3(-1, -1, 1), Vec3(1, -1, 1)};
        for (std::size_t index = 0; index < 4; ++index) {
            add(Vec3::Zero(), corner.cwiseProduct(signs[index]));
            add(corner.cwiseProduct(signs[index]), corner.cwiseProduct(signs[(index + 1) % 4]));
        }
        for (const float side : {-7.0F, 7.0F}) {
            add({side, corner.y(), corner.z()}, {0, corner.y() + 9, corner.z()});
        }
    }

    void light(const Light& light, const Mat3& screenAxes) const {
        strokes.push_back(line(place.translation(), place.translation(), ink, 9));
        const float pixel = place.linear().col(0).norm();
        for (int ray = 0; ray < 8; ++ray) {
            const float angle = static_cast<float>(ray) * pi / 4;
            const Vec3 across(std::cos(angle), std::sin(angle), 0);
            const Vec3 out = screenAxes * across * pixel;
            strokes.push_back(line(place.translation() + 8 * out, place.translation() + 12 * out, ink, glyphWidth));
            if (light.isSpot() && ray % 2 == 0) {
                add(Vec3::Zero(), 70 * (across * std::sin(light.coneAngle / 2) - Vec3::UnitZ() * light.outerCosine()));
            }
        }
        if (light.isSpot()) {
            ring({0, 0, -70 * light.outerCosine()}, 70 * std::sin(light.coneAngle / 2));
        } else if (!light.isLamp()) {
            add({0, 0, -14}, {0, 0, -80});
        }
        if (light.isArea()) {
            const Vec3 corner = Vec3(light.width, light.height, 0) / (2 * pixel);
            for (const Vec3& other : {Vec3(corner.x(), -corner.y(), 0), Vec3(-corner.x(), corner.y(), 0)}) {
                add(corner, other);
                add(-corner, other);
            }
        }
    }
};

} // namespace

Glyphs glyphsOf(const Frame& frame, const View& view, float outputAspect,
                const std::function<std::optional<Vec4>(const PlacedObject&)>& inkFor) {
    Glyphs glyphs;
    const auto keep = [&](const Stroke& stroke, ObjectId owner) {
        glyphs.strokes.push_back(stroke);
        glyphs.owners.push_back(owner);
    };
    Strokes own;
    for (const PlacedObject& object : frame.objects) {
        const Vec3 origin = object.world.translation();
        const PlacedObject* parent = object.kind == ObjectKind::Joint ? frame.find(object.parent) : nullptr;
        // A bone belongs to the joint that turns it.
        if (const auto ink =
                parent && parent->kind == ObjectKind::Joint
                    ? inkFor({.id = parent->id, .kind = parent->kind, .visible = parent->visible, .idle = parent->idle})
                    : std::nullopt) {
            if (std::optional<Stroke> bone = view.project(line(parent->world.translation(), origin, *ink))) {
                bone->fromWidth = std::clamp((bone->to - bone->from).norm() / 7, 1.5F, 7.0F);
                keep(*bone, parent->id);
            }
        }
        const std::optional<Vec4> ink =
            object.kind == ObjectKind::Mesh && !object.wires ? std::nullopt : inkFor(object);
        if (!ink) {
            continue;
        }
        Affine place = object.world;
        place.linear() = object.world.linear().colwise().normalized() * view.pixelSizeAt(origin);
        own.clear();
        const GlyphMaker maker{place, *ink, own};
        const auto lamp = std::ranges::find(frame.lights, object.id, &PlacedLight::id);
        if (object.wires) {
            addWires(own, *object.wires, object.world, ink->cwiseProduct(Vec4(1, 1, 1, 0.25F)));
        } else if (object.kind == ObjectKind::Joint) {
            // In the distance joints shrink with their bones, and do not bury the mesh.
            const bool hasBone = parent && parent->kind == ObjectKind::Joint;
            const float bone =
                hasBone ? (origin - parent->world.translation()).norm() / view.pixelSizeAt(origin) : HUGE_VALF;
            own.push_back(line(origin, origin, *ink, std::clamp(bone / 5, 2.0F, 6.0F)));
        } else if (object.course) {
            // This shows faintly through meshes, over the line that the scene draws.
            addRail(own, *object.course->rail, ink->cwiseProduct(Vec4(1, 1, 1, 0.45F)), glyphWidth);
        } else if (const PlacedCamera* camera = frame.findCamera(object.id)) {
            maker.camera(camera->lens, outputAspect);
        } else if (lamp != frame.lights.end()) {
            maker.light(lamp->light, view.camera().world.linear());
        } else {
            maker.empty();
        }
        for (const Stroke& stroke : own) {
            addProjected(glyphs.strokes, view, stroke);
        }
        glyphs.owners.resize(glyphs.strokes.size(), object.id);
    }
    return glyphs;
}

void addRing(Strokes& strokes, const Vec3& centre, const Vec3& first, const Vec3& second, const Vec4& ink, float width,
             int sides) {
    const auto at = [&](int side) -> Vec3 {
        const float angle = 2 * pi * static_cast<float>(side) / static_cast<float>(sides);
        return centre + first * std::cos(angle) + second * std::sin(angle);
    };
    for (int side = 0; side < sides; ++side) {
        strokes.push_back(line(at(side), at(side + 1), ink, width));
    }
}

void addWires(Strokes& strokes, const Wires& wires, const Affine& world, const Vec4& ink, float width) {
    for (const Edge edge : wires.edges) {
        strokes.push_back(line(world * wires.points[edge.low], world * wires.points[edge.high], ink, width));
    }
}

void addProjected(Strokes& overlay, const View& view, const Stroke& stroke) {
    if (const std::optional<Stroke> shown = view.project(stroke)) {
        overlay.push_back(*shown);
    }
}

void addDot(Strokes& overlay, const Vec2& pixel, const QColor& colour, float width) {
    overlay.push_back(line(onScreen(pixel), onScreen(pixel), inkOf(theme::well, 0.8F), width + 2));
    overlay.push_back(line(onScreen(pixel), onScreen(pixel), inkOf(colour), width));
}

void addDot(Strokes& overlay, const View& view, const Vec3& point, const QColor& colour, float width) {
    if (const std::optional<Vec2> pixel = view.project(point)) {
        addDot(overlay, *pixel, colour, width);
    }
}

Stroke block(const Vec2& low, const Vec2& high, const Vec4& ink) {
    const float middle = (low.y() + high.y()) / 2;
    Stroke stroke = line({low.x(), middle, 0}, {high.x(), middle, 0}, ink, high.y() - low.y());
    stroke.square = 1;
    return stroke;
}

void addRectangle(Strokes& strokes, const Vec2& low, const Vec2& high, const Vec4& ink) {
    const std::array corners{onScreen(low), Vec3(high.x(), low.y(), 0), onScreen(high), Vec3(low.x(), high.y(), 0)};
    for (std::size_t index = 0; index < 4; ++index) {
        strokes.push_back(line(corners[index], corners[(index + 1) % 4], ink));
    }
}

} // namespace inbetween
