#pragma once

#include "ui/state/workspace.h"
#include "ui/viewport/review/playblast.h"

#include <QImage>
#include <QRasterWindow>
#include <QSlider>

namespace inbetween {

/// Lays the last playblast's picture of the playhead's frame over a view: from the left as far as a wipe, or all of it.
/// Only a window can lie over the view's, and the mouse passes through it.
class Comparison : public QRasterWindow {
public:
    /// It adds the actions that wipe and flip.
    Comparison(Workspace& workspace, QWindow& view);

    /// The slider that moves the wipe. It shows while that is on.
    QWidget* bar() const { return bar_; }
    void keep(PlayblastFrames frames);
    /// `picture` is where the rendered picture lies in the view.
    void follow(const QRectF& picture);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();

    EditorSession* session_;
    Actions* actions_;
    PlayblastFrames frames_;
    QRectF picture_;
    QImage image_;
    const QByteArray* decoded_ = nullptr;
    bool wipes_ = false;
    bool isFlipped_ = false;
    QSlider* share_ = new QSlider(Qt::Horizontal);
    QWidget* bar_;
};

} // namespace inbetween
