#pragma once

#include "ui/viewport/drawing/drawing.h"

#include <QWindow>

namespace inbetween {

/// A window that shows a Drawing after `requestUpdate`, and otherwise does nothing. It takes no input, so that the
/// widget under it gets the mouse, keys and drops as any other would.
class Canvas : public QWindow {
public:
    explicit Canvas(std::function<Drawing()> compose);
    ~Canvas() override;

    std::size_t framesDrawn() const { return framesDrawn_; }

protected:
    bool event(QEvent* event) override;

private:
    struct Engine;

    void draw();

    std::function<Drawing()> compose_;
    std::unique_ptr<Engine> engine_;
    std::size_t framesDrawn_ = 0;
};

/// Sets what must be set before the application is made.
void prepareDrawing();
/// Says why nothing can be drawn, or is empty.
QString drawingProblem();

} // namespace inbetween
