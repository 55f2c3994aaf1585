#include "ui/preview/preview_view.h"

#include "ui/widgets/pictures.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace inbetween {
namespace {

QBrush chequer() {
    QImage squares(16, 16, QImage::Format_RGB32);
    squares.fill(theme::raised);
    QPainter painter(&squares);
    painter.fillRect(0, 0, 8, 8, theme::line);
    painter.fillRect(8, 8, 8, 8, theme::line);
    painter.end();
    return squares;
}

QRectF partOf(const QRectF& area, const QRectF& region) {
    return QTransform(area.width(), 0, 0, area.height(), area.x(), area.y()).mapRect(region);
}

} // namespace

PreviewView::PreviewView() {
    setObjectName("preview");
    setMinimumSize(160, 90);
    setAttribute(Qt::WA_OpaquePaintEvent);
}

void PreviewView::showImage(const PreviewImage& preview, float aspect) {
    const QImage image =
        toImage(toDisplay(preview.image, preview.look)).convertToFormat(QImage::Format_ARGB32_Premultiplied);
    const bool isWhole = preview.region.volume() == 1;
    whole_ = isWhole ? image : whole_;
    part_ = isWhole ? QImage() : image;
    region_ = {preview.region.min().x(), preview.region.min().y(), preview.region.sizes().x(),
               preview.region.sizes().y()};
    aspect_ = aspect;
    update();
}

QImage PreviewView::picture() const {
    if (part_.isNull()) {
        return whole_;
    }
    QImage image(qRound(part_.width() / region_.width()), qRound(part_.height() / region_.height()), part_.format());
    image.fill(Qt::transparent);
    QPainter painter(&image);
    paintImages(painter, image.rect());
    painter.end();
    return image;
}

void PreviewView::toggleSnapshot() {
    snapshot_ = hasSnapshot() ? QImage() : picture();
    update();
}

void PreviewView::fit() {
    zoom_ = 1;
    shift_ = {};
    update();
}

QRectF PreviewView::frame() const {
    QRectF area({}, zoom_ * QSizeF(aspect_, 1).scaled(size(), Qt::KeepAspectRatio));
    area.moveCenter(QRectF(rect()).center() + shift_);
    return area;
}

QPointF PreviewView::pixelOf(const QPointF& place) const {
    const QRectF area = frame();
    return area.topLeft() + QPointF(place.x() * area.width(), place.y() * area.height());
}

QPointF PreviewView::placeOf(const QPointF& pixel) const {
    const QRectF area = frame();
    return {(pixel.x() - area.x()) / area.width(), (pixel.y() - area.y()) / area.height()};
}

bool PreviewView::isOnWipe(const QPointF& pixel) const {
    return hasSnapshot() && std::abs(pixel.x() - wipe_ * width()) < 8;
}

std::optional<Drag> PreviewView::press(const Pointer& pointer, Qt::MouseButton button) {
    const bool plain = button == Qt::LeftButton && !pointer.alt();
    if (plain && isOnWipe(pointer.at)) {
        return Drag{[this](const Pointer& now) {
            wipe_ = std::clamp(now.at.x() / width(), 0.01, 0.99);
            update();
        }};
    }
    if (plain && tool == Tool::Focus) {
        return Drag{{}, [this](const Pointer& now) { onFocus(placeOf(now.at)); }};
    }
    if (plain && tool == Tool::Region) {
        return boxDrag(
            box_, [this] { update(); },
            [this](const QRectF& box, const Pointer& now) {
                const QRectF chosen = QRectF(placeOf(box.topLeft()), placeOf(box.bottomRight())) & QRectF(0, 0, 1, 1);
                onRegion(now.moved && !chosen.isEmpty() ? chosen : QRectF(0, 0, 1, 1));
            });
    }
    return Drag{[this, start = shift_](const Pointer& now) {
        shift_ = start + now.travel();
        update();
    }};
}

bool PreviewView::doubleClick(const Pointer&) {
    fit();
    return true;
}

QString PreviewView::hover(const Pointer& pointer) {
    setCursor(isOnWipe(pointer.at) ? Qt::SplitHCursor
                                   : std::array{Qt::ArrowCursor, Qt::CrossCursor}.at(tool == Tool::Pan ? 0 : 1));
    if (isOnWipe(pointer.at)) {
        return uiText("Drag: wipe between the snapshot and the preview");
    }
    return std::array{uiText("Drag: pan · Wheel: zoom · Double-click: fit"), uiText("Click: focus the camera there"),
                      uiText("Drag: render only this region · Click: render it all")}
        .at(static_cast<std::size_t>(tool));
}

void PreviewView::scroll(const Pointer& pointer, const QPointF& notches) {
    const QPointF place = placeOf(pointer.at);
    zoom_ = std::clamp(zoom_ * std::pow(1.25, notches.y()), 0.25, 32.0);
    shift_ += pointer.at - pixelOf(place);
    update();
}

void PreviewView::paintImages(QPainter& painter, const QRectF& area) const {
    painter.setRenderHint(QPainter::SmoothPixmapTransform, zoom_ < 3);
    painter.drawImage(area, whole_);
    painter.drawImage(partOf(area, region_), part_);
}

void PreviewView::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), theme::well);
    if (!advice.isEmpty() || (whole_.isNull() && part_.isNull())) {
        paintAdvice(painter, rect(), advice);
        return;
    }
    const QRectF area = frame();
    painter.fillRect(area, chequer());
    paintImages(painter, area);
    painter.setPen(theme::selection);
    if (!part_.isNull()) {
        painter.drawRect(partOf(area, region_));
    }
    if (hasSnapshot()) {
        const int edge = qRound(wipe_ * width());
        painter.setClipRect(0, 0, edge + 1, height());
        painter.drawImage(area, snapshot_);
        painter.drawLine(edge, 0, edge, height());
        painter.drawText(QRect(0, theme::gap, edge - 2 * theme::gap, theme::rowHeight), Qt::AlignRight,
                         uiText("Snapshot"));
        painter.setClipping(false);
    }
    paintBox(painter, box_);
}

} // namespace inbetween
