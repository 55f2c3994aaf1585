#pragma once

#include "ui/viewport/panel/pick_warmer.h"
#include "ui/viewport/panel/viewport.h"

class QSplitter;

namespace inbetween {

class Comparison;

/// The working view with its tools and options, and the camera's view or three others beside it.
class ViewportPanel : public QWidget {
public:
    explicit ViewportPanel(Workspace& workspace);

    Viewport& working() const { return *working_; }
    bool isReadyToPick() const { return warmer_.isReady(); }
    /// The objects with what lies under them; everything when there are none.
    void frameObjects(const ObjectIds& objects);

private:
    void addToolActions();
    void addLookActions();
    void addDisplayActions();
    void addGuideActions();
    void redraw();
    void addReviewActions();
    void toggleSplit();
    void toggleFour();
    /// The working view, unless the mouse is over another.
    Viewport& pointedAt() const;

    Workspace* workspace_;
    ViewOptions options_;
    ViewAids aids_;
    PickWarmer warmer_;
    QWidget* speedGraph_;
    Viewport* working_;
    Viewport* beside_ = nullptr;
    QSplitter* views_;
    QSplitter* rows_;
    std::vector<Viewport*> axial_; ///< From the top, the front and the side.
    Comparison* comparison_;
};

} // namespace inbetween
