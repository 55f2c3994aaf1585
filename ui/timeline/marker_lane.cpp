#include "ui/timeline/marker_lane.h"

#include "core/commands/clips.h"
#include "core/document/hierarchy.h"
#include "ui/editing/edit_drag.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/row_area.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

namespace inbetween {

MarkerLane::MarkerLane(Workspace& workspace) : TimeLane(workspace, "marker lane", theme::rowHeight) {}

QString MarkerLane::captionOf(const Marker& marker) const {
    const Object* camera = session().document().objects.find(marker.camera);
    if (!marker.name.empty()) {
        return toQt(marker.name);
    }
    return camera ? toQt(camera->name) : workspace().axis.label(marker.time);
}

QRectF MarkerLane::rectOf(std::size_t index) const {
    const std::vector<Marker>& markers = session().clip().markers;
    const double x = std::round(xOf(markers[index].time));
    const double wanted = 28.0 + fontMetrics().horizontalAdvance(captionOf(markers[index]));
    const double room = index + 1 < markers.size() ? xOf(markers[index + 1].time) - x - 1 : wanted;
    return {x, 2, std::max(4.0, std::min({wanted, room, 240.0})), height() - 4.0};
}

std::optional<Marker> MarkerLane::markerAt(const QPointF& at) const {
    for (std::size_t index = session().clip().markers.size(); index-- > 0;) {
        if (rectOf(index).adjusted(-3, -2, 0, 2).contains(at)) {
            return session().clip().markers[index];
        }
    }
    return std::nullopt;
}

void MarkerLane::replace(const QString& name, const Marker& marker) {
    session().perform({SetMarker{frameOf(marker.time), marker.name, marker.camera}, name.toStdString()});
}

void MarkerLane::rename(const Marker& marker) {
    editInPlace(*this,
                {std::clamp(static_cast<int>(xOf(marker.time)), 0, std::max(0, width() - 140)), 0, 140, height()},
                toQt(marker.name), [this, marker](const QString& text) {
                    replace(uiText("Rename marker"), {marker.time, text.toStdString(), marker.camera});
                });
}

std::optional<Drag> MarkerLane::grab(const Pointer& pointer) {
    const std::optional<Marker> marker = markerAt(pointer.at);
    if (!marker) {
        return scrub(pointer);
    }
    return editDrag(
        session(),
        [this, marker](const Pointer& now) {
            return MoveMarker{frameOf(marker->time), frameOf(workspace().axis.snapped(marker->time + shiftOf(now)))};
        },
        [this, marker](bool clicked) { clicked ? session().setTime(marker->time) : void(); });
}

bool MarkerLane::doubleClick(const Pointer& pointer) {
    const std::optional<Marker> marker = markerAt(pointer.at);
    marker ? rename(*marker) : replace(uiText("Add a marker"), {snappedTimeAt(pointer)});
    return true;
}

QString MarkerLane::hover(const Pointer& pointer) {
    return markerAt(pointer.at)
               ? uiText("Click: go there · Drag: move · Double-click: rename · Right-click: camera cut, delete")
               : uiText("Drag: scrub · Double-click: add a marker");
}

void MarkerLane::fillMenu(QMenu& menu, const Pointer& pointer) {
    const std::optional<Marker> marker = markerAt(pointer.at);
    if (!marker) {
        workspace().actions.fillWithEnabled(menu, {"marker."});
        return;
    }
    menu.addAction(uiText("Rename"), [this, marker] { rename(*marker); });
    QMenu& cameras = *menu.addMenu(uiText("Cut to"));
    const auto offer = [&](const QString& name, ObjectId camera) {
        addChoice(cameras, name, marker->camera == camera,
                  [this, marker, camera] { replace(uiText("Change cut"), {marker->time, marker->name, camera}); });
    };
    offer(uiText("No cut"), {});
    for (const ObjectId camera : objectsOfKind(session().document(), ObjectKind::Camera)) {
        offer(toQt(session().document().object(camera).name), camera);
    }
    menu.addAction(uiText("Delete"), [this, marker] { session().perform(DeleteMarker{frameOf(marker->time)}); });
}

void MarkerLane::paintContent(QPainter& painter) {
    view().paintBackdrop(painter);
    const std::vector<Marker>& markers = session().clip().markers;
    painter.setPen(theme::text);
    for (std::size_t index = 0; index < markers.size(); ++index) {
        const QRect place = rectOf(index).toRect();
        const bool cut = session().document().objects.find(markers[index].camera) != nullptr;
        const QColor colour = cut ? theme::driven : theme::animated;
        painter.fillRect(place, colour.darker(280));
        painter.fillRect(place.left(), 0, 2, height(), colour);
        if (place.width() >= 22) {
            paintIcon(painter, cut ? "camera" : "marker", {place.left() + 3, place.top(), 18, place.height()});
            paintName(painter, place.adjusted(23, 0, 0, 0), captionOf(markers[index]));
        }
    }
}

} // namespace inbetween
