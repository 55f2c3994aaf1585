#pragma once

#include "ui/state/workspace.h"
#include "ui/viewport/view/view.h"
#include "ui/viewport/view/view_options.h"
#include "ui/widgets/drag.h"

namespace inbetween {

/// Where one view looks from, and all the ways of moving it. It is an orbit, or the shot's camera.
class Navigator {
public:
    Navigator(Workspace& workspace, const ViewOptions& options, QWidget& widget, std::function<void()> redraw)
        : workspace_(&workspace), session_(&workspace.session), options_(&options), widget_(&widget),
          redraw_(std::move(redraw)) {}

    View view() const;
    const Orbit& orbit() const { return orbit_; }
    /// Null unless it looks through the shot's camera.
    const PlacedCamera* shotCamera() const;
    /// Where a camera that saw the same in perspective would be.
    Affine viewpoint() const;

    /// Looks from a direction without perspective, or from the three-quarter view with it.
    void lookFrom(const std::optional<Vec3>& direction);
    /// Navigating then moves the camera, if that is locked to the view. Otherwise it leaves the camera's view, unless
    /// the view is to `stay`.
    void lookThroughCamera(bool stay = false);
    bool looksThroughCamera() const { return throughCamera_; }
    void lookAs(const Orbit& orbit, bool throughCamera);
    void frameBox(const Box& box);
    /// Looks down on the scene's paths, or else at what the shot's camera sees, from a little to one side. With neither
    /// it does nothing.
    void surveyShot();

    /// Nothing for a button that does not navigate.
    std::optional<Drag> navigate(const Pointer& pointer, Qt::MouseButton button);
    Drag turn();
    void zoom(const Pointer& pointer, double notches);
    /// Flying through the shot's camera always moves it.
    void fly();

private:
    using Steering = std::function<void(Orbit&, const Pointer&)>;

    Orbit currentOrbit() const;
    /// Zooming and panning then move over the plate, and keep to the camera.
    bool isOverPlate() const { return shotCamera() && shotCamera()->plate.picture && !options_->lockCamera; }
    void setLoupe(const Loupe& loupe);
    Drag steer(const Steering& steering, bool movesCamera);

    Workspace* workspace_;
    EditorSession* session_;
    const ViewOptions* options_;
    QWidget* widget_;
    std::function<void()> redraw_;
    Orbit orbit_;
    Loupe loupe_;
    bool throughCamera_ = false;
    bool stays_ = false;
};

} // namespace inbetween
