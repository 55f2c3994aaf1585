#pragma once

#include "ui/viewport/panel/pick_warmer.h"
#include "ui/viewport/panel/viewport.h"

class QSplitter;

namespace inbetween {

/// The working view with its tools and options, and the camera's view beside it when split.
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
    void toggleSplit();

    Workspace* workspace_;
    ViewOptions options_;
    ViewAids aids_;
    PickWarmer warmer_;
    QWidget* speedGraph_;
    Viewport* working_;
    Viewport* beside_ = nullptr;
    QSplitter* views_;
};

} // namespace inbetween
