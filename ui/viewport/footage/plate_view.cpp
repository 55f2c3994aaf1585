#include "ui/viewport/footage/plate_view.h"

#include "core/evaluate/values.h"
#include "ui/viewport/view/glyphs.h"
#include "ui/widgets/theme.h"

namespace inbetween {

std::optional<PlateView> PlateView::of(const EditorSession& session, const View& view) {
    const PlacedCamera* camera = session.frame().findCamera(view.camera().id);
    return camera && camera->plate.picture ? std::optional(PlateView(session, view, *camera)) : std::nullopt;
}

PlateView::PlateView(const EditorSession& session, View view, PlacedCamera camera)
    : view_(std::move(view)), camera_(std::move(camera)),
      toWorld_(parentSpaceAt(session.document(), session.context().request(), camera_.id)) {
    if (const auto* tracking = session.document().object(camera_.id).find<Tracking>()) {
        tracking_ = *tracking;
        sightings_ = tracking_.sightingsOn(camera_.plate.frame);
    }
}

Vec2 PlateView::pixelOf(const Vec2& place) const {
    return view_.project(Vec3(camera_.world * camera_.lens.rayAt(place).at(10))).value_or(Vec2::Zero());
}

Vec3 PlateView::placeAt(const Vec2& pixel) const {
    return onScreen(camera_.lens.placeOf(camera_.world.inverse(Eigen::Isometry) * view_.rayAt(pixel).at(10)));
}

std::optional<Tracking::Sighting> PlateView::sightingAt(const Vec2& pixel, bool mustBeSolved) const {
    std::optional<Tracking::Sighting> found;
    float nearest = 9;
    for (const Tracking::Sighting& own : sightings_) {
        if (const float gap = (pixelOf(own.place) - pixel).norm();
            gap < nearest && (!mustBeSolved || own.state == TrackState::Solved)) {
            nearest = gap;
            found = own;
        }
    }
    return found;
}

void PlateView::drawTracks(Strokes& overlay) const {
    constexpr std::array colours{theme::text, theme::animated, theme::focus, theme::warning};
    for (const Vec4& mask : tracking_.masks) {
        const Vec2 low = pixelOf({mask.x(), mask.w()});
        const Vec2 high = pixelOf({mask.z(), mask.y()});
        overlay.push_back(block(low, high, inkOf(theme::well, 0.5F)));
        addRectangle(overlay, low, high, inkOf(theme::warning));
    }
    for (const Tracking::Sighting& own : sightings_) {
        if (!tracking_.isMasked(own.place)) {
            addDot(overlay, pixelOf(own.place), colours.at(static_cast<std::size_t>(own.state)), 5);
        }
    }
}

void PlateView::drawFloor(Strokes& overlay) const {
    constexpr int reach = 4;
    for (int step = -reach; step <= reach; ++step) {
        const auto inkAlong = [step](int axis) {
            return step == 0 ? inkOf(theme::axes.at(axis)) : inkOf(Qt::white, 0.4F);
        };
        addProjected(overlay, view_, line(Vec3(-reach, 0, step), Vec3(reach, 0, step), inkAlong(0)));
        addProjected(overlay, view_, line(Vec3(step, 0, -reach), Vec3(step, 0, reach), inkAlong(2)));
    }
    addProjected(overlay, view_, line(Vec3::Zero(), Vec3::UnitY(), inkOf(theme::axes[1])));
}

} // namespace inbetween
