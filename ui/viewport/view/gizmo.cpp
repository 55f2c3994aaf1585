#include "ui/viewport/view/gizmo.h"

#include "ui/viewport/view/glyphs.h"
#include "ui/widgets/theme.h"

namespace inbetween {
namespace {

struct GizmoPart {
    Grip grip;
    Strokes strokes;
};

class GizmoShape {
public:
    GizmoShape(const Gizmo& gizmo, const View& view, const Vec2& middle)
        : gizmo_(&gizmo), view_(&view), middle_(onScreen(middle)),
          size_(Gizmo::radius * view.pixelSizeAt(gizmo.centre)) {}

    std::vector<GizmoPart> parts() const {
        const bool turns = gizmo_->tool == Tool::Rotate;
        std::vector<GizmoPart> parts;
        for (int axis = 0; axis < 3; ++axis) {
            parts.push_back({{Grip::Kind::Axis, axis}, turns ? arc(axis) : arrow(axis)});
            parts.push_back({{Grip::Kind::Plane, axis}, turns ? Strokes() : tile(axis)});
        }
        Strokes& ring = parts.emplace_back().strokes;
        const float reach = turns ? 1.2F * Gizmo::radius : 9;
        addRing(ring, middle_, {reach, 0, 0}, {0, reach, 0}, inkOf(theme::text), 1.5F, turns ? 64 : 20);
        if (!turns) {
            ring.push_back(line(middle_, middle_, inkOf(theme::text, 0.15F), 18));
        }
        return parts;
    }

private:
    Vec3 pixelAt(const Vec3& offset) const {
        return onScreen(view_->project(Vec3(gizmo_->centre + offset * size_)).value_or(middle_.head<2>()));
    }

    float facing(int axis) const { return std::abs(gizmo_->axes.col(axis).dot(view_->toViewer(gizmo_->centre))); }

    Strokes arrow(int axis) const {
        if (facing(axis) > 0.985F) {
            return {};
        }
        const Vec4 ink = inkOf(theme::axes.at(axis));
        const Vec3 tip = pixelAt(gizmo_->axes.col(axis));
        const Vec3 along = (tip - middle_).normalized();
        Stroke head{tip, 11, tip + along * 15, 0, ink, 1, 1};
        if (gizmo_->tool == Tool::Scale) {
            head = {tip, 10, tip + along * 10, 10, ink, 1, 1};
        } else if (gizmo_->tool == Tool::Pivot) {
            head = line(tip, tip, ink, 10);
        }
        return {line(middle_ + along * 13, tip, ink, 2.5F), head};
    }

    Strokes tile(int axis) const {
        if (facing(axis) < 0.2F) {
            return {};
        }
        const auto corner = [&](float first, float second) {
            return pixelAt(gizmo_->axes.col((axis + 1) % 3) * first + gizmo_->axes.col((axis + 2) % 3) * second);
        };
        const std::array corners{corner(0.36F, 0.36F), corner(0.52F, 0.36F), corner(0.52F, 0.52F),
                                 corner(0.36F, 0.52F)};
        Strokes strokes;
        for (std::size_t index = 0; index < 4; ++index) {
            strokes.push_back(line(corners[index], corners[(index + 1) % 4], inkOf(theme::axes.at(axis)), 2));
        }
        return strokes;
    }

    /// The half of a ring that is toward the viewer, or all of one that faces the viewer.
    Strokes arc(int axis) const {
        const Vec3 first = gizmo_->axes.col(axis).unitOrthogonal();
        Strokes ring;
        addRing(ring, Vec3::Zero(), first, gizmo_->axes.col(axis).cross(first), inkOf(theme::axes.at(axis)), 2.5F, 64);
        std::erase_if(ring,
                      [&](const Stroke& side) { return side.from.dot(view_->toViewer(gizmo_->centre)) < -0.12F; });
        for (Stroke& side : ring) {
            side.from = pixelAt(side.from);
            side.to = pixelAt(side.to);
        }
        return ring;
    }

    const Gizmo* gizmo_;
    const View* view_;
    Vec3 middle_;
    float size_;
};

std::vector<GizmoPart> partsOf(const Gizmo& gizmo, const View& view) {
    const std::optional<Vec2> middle = view.project(gizmo.centre);
    return middle ? GizmoShape(gizmo, view, *middle).parts() : std::vector<GizmoPart>();
}

} // namespace

void Gizmo::draw(Strokes& overlay, const View& view, const std::optional<Grip>& lit) const {
    if (const std::optional<Vec2> middle = view.project(centre); middle && lit && lit->kind == Grip::Kind::Free) {
        overlay.push_back(line(onScreen(*middle), onScreen(*middle), inkOf(theme::text, 0.08F), 2 * radius));
    }
    for (const GizmoPart& part : partsOf(*this, view)) {
        for (Stroke stroke : part.strokes) {
            if (part.grip == lit) {
                stroke.ink.head<3>() = inkOf(theme::keyedHere.lighter(125)).head<3>();
            }
            overlay.push_back(stroke);
        }
    }
}

std::optional<Grip> Gizmo::gripAt(const View& view, const Vec2& pixel) const {
    std::optional<Grip> found;
    float nearest = 6;
    for (const GizmoPart& part : partsOf(*this, view)) {
        for (const Stroke& stroke : part.strokes) {
            if (const float distance = distanceTo(stroke, pixel); distance < nearest) {
                nearest = distance;
                found = part.grip;
            }
        }
    }
    const std::optional<Vec2> middle = view.project(centre);
    const bool inBall = tool == Tool::Rotate && middle && (*middle - pixel).norm() < radius;
    return !found && inBall ? Grip{Grip::Kind::Free} : found;
}

std::optional<Vec2> Gizmo::pixelOf(const View& view, const Grip& grip) const {
    for (const GizmoPart& part : partsOf(*this, view)) {
        for (std::size_t index = part.strokes.size() / 2; part.grip == grip && index < part.strokes.size(); ++index) {
            if (Vec2 pixel = part.strokes[index].from.head<2>(); gripAt(view, pixel) == grip) {
                return pixel;
            }
        }
    }
    return std::nullopt;
}

} // namespace inbetween
