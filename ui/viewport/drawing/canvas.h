#pragma once

#include "ui/viewport/drawing/drawing.h"

#include <QImage>
#include <QTimer>
#include <QWindow>

namespace inbetween {

/// A window that shows a Drawing after `requestUpdate`, and otherwise does nothing. It takes no input, so that the
/// widget under it gets the mouse, keys and drops as any other would.
class Canvas : public QWindow {
public:
    explicit Canvas(std::function<Drawing()> compose);
    ~Canvas() override;

    std::size_t framesDrawn() const { return framesDrawn_; }
    /// The processor time that this thread has spent inside Qt3D's drawing.
    double secondsDrawing() const { return secondsDrawing_; }

    /// Without a graphics card, drawing takes every core. This puts off the next frame so that other work
    /// can go first. Zero ends the wait.
    void giveWay(int milliseconds);
    /// Draws, and then gives the picture, once everything in it has loaded.
    void capture(std::function<void(QImage)> onImage);

    std::function<void(double seconds)> onDrawn; ///< How long a frame took, unless it had something to load.

protected:
    bool event(QEvent* event) override;

private:
    struct Engine;

    void draw();

    std::function<Drawing()> compose_;
    std::unique_ptr<Engine> engine_;
    std::size_t framesDrawn_ = 0;
    double secondsDrawing_ = 0;
    std::function<void(QImage)> onImage_; ///< For a capture that is yet to be asked of Qt3D.
    bool capturing_ = false;
    QTimer waiting_;
    bool owesFrame_ = false;
};

/// Sets what must be set before the application is made.
void prepareDrawing();
/// Says why nothing can be drawn, or is empty.
QString drawingProblem();

} // namespace inbetween
