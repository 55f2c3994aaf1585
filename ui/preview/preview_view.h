#pragma once

#include "core/render/preview/preview_image.h"
#include "ui/widgets/drag_area.h"

#include <QImage>

#include <functional>
#include <optional>

namespace inbetween {

/// Shows the preview's pictures, and takes the mouse over them. Places in the picture run from 0 to 1.
class PreviewView : public DragArea {
public:
    enum class Tool : std::uint8_t { Pan, Focus, Region };

    PreviewView();

    /// An image of a region goes over the last whole one.
    void showImage(const PreviewImage& preview, float aspect);
    /// As it shows, at the size of the image.
    QImage picture() const;
    void toggleSnapshot();
    bool hasSnapshot() const { return !snapshot_.isNull(); }
    void fit();
    QPointF pixelOf(const QPointF& place) const;
    QSize sizeHint() const override { return {960, 540}; }

    Tool tool = Tool::Pan;
    QString advice;
    std::function<void(const QPointF&)> onFocus;
    std::function<void(const QRectF&)> onRegion;

protected:
    std::optional<Drag> press(const Pointer& pointer, Qt::MouseButton button) override;
    bool doubleClick(const Pointer& pointer) override;
    QString hover(const Pointer& pointer) override;
    void scroll(const Pointer& pointer, const QPointF& notches) override;
    void paintEvent(QPaintEvent* event) override;

private:
    QRectF frame() const;
    QPointF placeOf(const QPointF& pixel) const;
    bool isOnWipe(const QPointF& pixel) const;
    void paintImages(QPainter& painter, const QRectF& area) const;

    QImage whole_;
    QImage part_;
    QRectF region_;
    QImage snapshot_;
    double wipe_ = 0.5;
    double aspect_ = 1;
    double zoom_ = 1;
    QPointF shift_;
    std::optional<QRectF> box_;
};

} // namespace inbetween
