#pragma once

#include "core/features/footage/tracking.h"
#include "ui/session/editor_session.h"
#include "ui/viewport/view/view.h"

namespace inbetween {

/// A view through a camera that has a plate. It shows the plate without its distortion.
class PlateView {
public:
    /// Nothing for any other view.
    static std::optional<PlateView> of(const EditorSession& session, const View& view);

    const PlacedCamera& camera() const { return camera_; }
    Vec2 pixelOf(const Vec2& place) const;
    /// As commands take it.
    Vec3 placeAt(const Vec2& pixel) const;

    /// The tracks on the plate's frame.
    const std::vector<Tracking::Sighting>& sightings() const { return sightings_; }
    std::optional<Tracking::Sighting> sightingAt(const Vec2& pixel, bool mustBeSolved) const;
    /// In the world.
    Vec3 pointOf(const Tracking::Sighting& sighting) const {
        return toWorld_ * Vec3(tracking_.points[sighting.track].head<3>());
    }

    void drawTracks(Strokes& overlay) const;
    /// A grid of metres on the floor, by which the eye judges a match.
    void drawFloor(Strokes& overlay) const;

private:
    PlateView(const EditorSession& session, View view, PlacedCamera camera);

    View view_;
    PlacedCamera camera_;
    Tracking tracking_;
    Affine toWorld_;
    std::vector<Tracking::Sighting> sightings_;
};

} // namespace inbetween
