#include "ui/viewport/tools/bearings.h"

#include "ui/widgets/theme.h"

namespace inbetween {
namespace {

constexpr float widgetRadius = 32;
constexpr float ballWidth = 17;

/// The logarithm of the length of about twenty pixels.
float gridLevel(const View& view, const Vec3& point) {
    return std::log10(view.pixelSizeAt(point) * 20);
}

/// Of the line through `middle`, the part within `reach` of the centre that lies `across` from it.
void addFadingLine(Strokes& strokes, const Vec3& middle, int along, float across, float reach, Vec4 ink) {
    if (std::abs(across) >= reach) {
        return;
    }
    ink.w() *= 1 - std::abs(across) / reach;
    for (const float side : {-1.0F, 1.0F}) {
        const Vec3 end = middle + Vec3::Unit(along) * side * std::sqrt(reach * reach - across * across);
        strokes.push_back({middle, 1, end, 1, ink, 0});
    }
}

Vec2 widgetCentre(const View& view) {
    return {view.size().x() - widgetRadius - 20, widgetRadius + 20};
}

struct AxisBall {
    int axis;
    Vec3 direction;
    Vec2 pixel;
    float nearness;
};

/// From the back to the front.
std::vector<AxisBall> axisBalls(const View& view) {
    std::vector<AxisBall> balls;
    for (int index = 0; index < 6; ++index) {
        const Vec3 direction = Vec3::Unit(index % 3) * (index < 3 ? 1 : -1);
        const Vec3 seen = view.camera().world.linear().transpose() * direction;
        balls.push_back(
            {index % 3, direction, widgetCentre(view) + Vec2(seen.x(), -seen.y()) * widgetRadius, seen.z()});
    }
    std::ranges::sort(balls, {}, &AxisBall::nearness);
    return balls;
}

void addLetter(Strokes& overlay, int axis, const Vec2& centre) {
    static const std::array<std::vector<Vec4>, 3> letters{{{{-1, -1, 1, 1}, {-1, 1, 1, -1}},
                                                           {{-1, -1, 0, 0}, {1, -1, 0, 0}, {0, 0, 0, 1}},
                                                           {{-1, -1, 1, -1}, {1, -1, -1, 1}, {-1, 1, 1, 1}}}};
    const Vec2 size(2.6F, 3.4F);
    for (const Vec4& ends : letters.at(axis)) {
        overlay.push_back(line(onScreen(centre + ends.head<2>().cwiseProduct(size)),
                               onScreen(centre + ends.tail<2>().cwiseProduct(size)), inkOf(theme::well), 1.5F));
    }
}

} // namespace

float gridStep(const View& view, const Vec3& point) {
    return std::pow(10.0F, std::round(gridLevel(view, point)));
}

Strokes gridStrokes(const View& view, const Vec3& target) {
    int normal = 1;
    if (view.camera().lens.isOrthographic()) {
        view.camera().forward().cwiseAbs().maxCoeff(&normal);
    }
    Vec3 centre = target;
    centre[normal] = 0;
    const float level = gridLevel(view, target);
    const float reach = view.pixelSizeAt(target) * std::max(view.size().x(), 900.0F) * 1.2F;
    Strokes strokes;
    for (const int along : {(normal + 1) % 3, (normal + 2) % 3}) {
        const int across = 3 - normal - along;
        const auto addLine = [&](float place, float ownReach, const Vec4& ink) {
            Vec3 middle = centre;
            middle[across] = place;
            addFadingLine(strokes, middle, along, place - centre[across], ownReach, ink);
        };
        // Finer lines fade in as they draw apart, so that zooming never pops.
        for (const float power : {std::floor(level), std::floor(level) + 1, std::floor(level) + 2}) {
            const float step = std::pow(10.0F, power);
            const float strength = std::clamp((power - level + 0.4F) / 0.9F, 0.0F, 1.0F);
            const float ownReach = std::min(reach, 30 * step);
            const int count = strength > 0 ? static_cast<int>(ownReach / step) + 1 : -1;
            for (int index = -count; index <= count; ++index) {
                addLine((std::round(centre[across] / step) + static_cast<float>(index)) * step, ownReach,
                        inkOf(theme::text, 0.17F * strength));
            }
        }
        addLine(0, reach, inkOf(theme::axes.at(along), 0.8F));
    }
    return strokes;
}

void addAxisWidget(Strokes& overlay, const View& view, const std::optional<Vec3>& hovered) {
    for (const AxisBall& ball : axisBalls(view)) {
        const bool positive = ball.direction.sum() > 0;
        const Vec4 ink =
            inkOf(hovered == ball.direction ? QColor(Qt::white) : theme::axes.at(ball.axis), positive ? 1 : 0.4F);
        if (positive) {
            overlay.push_back(line(onScreen(widgetCentre(view)), onScreen(ball.pixel), ink, 2));
        }
        overlay.push_back(line(onScreen(ball.pixel), onScreen(ball.pixel), ink, positive ? ballWidth : 12));
        if (positive) {
            addLetter(overlay, ball.axis, ball.pixel);
        }
    }
}

std::optional<Vec3> axisBallAt(const View& view, const Vec2& pixel) {
    std::optional<Vec3> found;
    for (const AxisBall& ball : axisBalls(view)) {
        found = (ball.pixel - pixel).norm() <= ballWidth / 2 ? ball.direction : found;
    }
    return found;
}

bool isOnAxisWidget(const View& view, const Vec2& pixel) {
    return (pixel - widgetCentre(view)).norm() <= widgetRadius + ballWidth / 2;
}

} // namespace inbetween
