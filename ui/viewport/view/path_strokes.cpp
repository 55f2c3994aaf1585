#include "ui/viewport/view/path_strokes.h"

#include "core/math/nearest.h"

namespace inbetween {

void addRail(Strokes& strokes, const Rail& rail, const Vec4& ink, float width) {
    const std::span<const Rail::Station> stations = rail.stations();
    for (std::size_t index = 1; index < stations.size(); ++index) {
        if (stations[index].parameter - stations[index - 1].parameter > 2 * justBefore) {
            strokes.push_back(
                line(stations[index - 1].point.cast<float>(), stations[index].point.cast<float>(), ink, width));
            strokes.back().square = 1; // Round ends would overlap and show as beads.
        }
    }
}

void addArrowhead(Strokes& overlay, const View& view, const Rail& rail, const Vec4& ink) {
    const Vec3 end = rail.stations().back().point.cast<float>();
    const std::optional<Vec2> tip = view.project(end);
    const std::optional<Vec2> behind =
        view.project(Vec3(end - rail.stations().back().tangent.cast<float>() * view.pixelSizeAt(end)));
    if (tip && behind) {
        const Vec2 back = (*behind - *tip).normalized();
        for (const float side : {-6.0F, 6.0F}) {
            overlay.push_back(
                line(onScreen(*tip), onScreen(*tip + 13 * back + side * Vec2(-back.y(), back.x())), ink, 1.5F));
        }
    }
}

RailPick pickRail(const View& view, const Rail& rail, const Vec2& pixel) {
    const Ray ray = view.rayAt(pixel);
    const Vec3d direction = ray.direction.cast<double>();
    const auto acrossRay = [&](const Vec3d& point) -> Vec3d {
        return (point - ray.origin.cast<double>()).cross(direction);
    };
    RailPick nearest{0, HUGE_VALF};
    const std::span<const Rail::Station> stations = rail.stations();
    for (std::size_t index = 1; index < stations.size(); ++index) {
        const Rail::Station& from = stations[index - 1];
        const Rail::Station& to = stations[index];
        const double share = shareNearest(acrossRay(from.point), acrossRay(to.point), Vec3d::Zero());
        const std::optional<Vec2> shown =
            view.project(Vec3((from.point + share * (to.point - from.point)).cast<float>()));
        if (shown && (*shown - pixel).norm() < nearest.gap) {
            nearest = {std::lerp(from.distance, to.distance, share), (*shown - pixel).norm()};
        }
    }
    return nearest;
}

} // namespace inbetween
