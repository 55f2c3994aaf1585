#pragma once

#include "core/render/preview/previewer.h"
#include "ui/preview/preview_view.h"
#include "ui/state/workspace.h"

#include <QLabel>
#include <QPointer>

#include <atomic>
#include <optional>

namespace inbetween {

/// The ray-traced preview. It renders only while it is in sight.
class PreviewPanel : public QWidget {
public:
    explicit PreviewPanel(Workspace& workspace);

    /// For the timeline: how far along each frame is.
    QWidget* strip() const;
    void setWorkingView(const PlacedCamera& camera);
    /// The one that is on the screen. Null at first.
    Shared<PreviewImage> shown() const { return shown_; }
    PreviewQuality qualityAt(double time) const {
        return previewer_ ? previewer_->qualityAt(time) : PreviewQuality::None;
    }

    /// Told how many milliseconds it would like the processor to itself: for a coarse picture, or to play in real time.
    std::function<void(int)> onHurry = [](int) {};

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void registerActions();
    QWidget* makeBar();
    /// Null when it follows the working view.
    const PlacedCamera* shotCamera() const;
    void submit();
    void takeNews();
    void focusOn(const QPointF& place);
    void save(const QString& path);

    Workspace* workspace_;
    EditorSession* session_;
    PreviewView* view_ = new PreviewView;
    QLabel* state_;
    QPointer<QWidget> strip_; ///< The timeline owns it.
    PlacedCamera workingView_;
    bool followsShot_ = true;
    bool paused_ = false;
    bool ahead_ = true;
    int lines_ = 540; ///< The most, down the picture.
    int gigabytes_ = 1;
    QRectF region_{0, 0, 1, 1};
    Shared<PreviewImage> shown_;
    std::atomic<bool> hasNews_ = false;
    std::optional<Previewer> previewer_;
};

} // namespace inbetween
