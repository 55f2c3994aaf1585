#include "ui/face/pad_board.h"

#include "core/commands/face/faces.h"
#include "ui/editing/edit_drag.h"
#include "ui/widgets/theme.h"

namespace inbetween {
namespace {

constexpr std::size_t padColumns = 3;
constexpr int padRowHeight = 68;
constexpr int padCaption = 14;

} // namespace

PadBoard::PadBoard(EditorSession& session) : session_(&session) {
    setObjectName("face pads");
    setMinimumWidth(180);
    session.watch(this, animationChanges, [this] { update(); });
}

void PadBoard::showFace(const Face* face) {
    face_ = face;
    rows_.clear();
    for (std::size_t pad = 0; face && pad < facePads().size(); ++pad) {
        if (!reachOf(pad).sizes().isZero() && std::ranges::count(rows_, pad / padColumns) == 0) {
            rows_.push_back(pad / padColumns);
        }
    }
    setFixedHeight(padRowHeight * static_cast<int>(rows_.size()));
    update();
}

Eigen::AlignedBox2f PadBoard::reachOf(std::size_t pad) const {
    return face_->reachOf(facePads()[pad]);
}

QRectF PadBoard::rectOf(std::size_t pad) const {
    const double column = static_cast<double>(width() - theme::gap) / padColumns;
    const auto row = static_cast<double>(std::ranges::find(rows_, pad / padColumns) - rows_.begin());
    return {theme::gap + column * static_cast<double>(pad % padColumns), padRowHeight * row + padCaption,
            column - theme::gap, padRowHeight - padCaption - theme::gap};
}

QPointF PadBoard::pixelOf(std::size_t pad, const Vec2& place) const {
    const QRectF area = rectOf(pad).adjusted(5, 5, -5, -5);
    return area.center() + QPointF(place.x() * area.width(), -place.y() * area.height()) / 2;
}

std::optional<std::size_t> PadBoard::padAt(const QPointF& at) const {
    for (std::size_t pad = 0; face_ && pad < facePads().size(); ++pad) {
        if (rectOf(pad).contains(at) && !reachOf(pad).sizes().isZero()) {
            return pad;
        }
    }
    return std::nullopt;
}

Invocation PadBoard::posing(std::size_t pad, const Vec2& place) const {
    return SetFacePad{{face_->speaker()}, static_cast<int>(pad), place.x(), place.y(), mirrors};
}

std::optional<Drag> PadBoard::press(const Pointer& pointer, Qt::MouseButton button) {
    const std::optional<std::size_t> found = padAt(pointer.at);
    if (!found || button != Qt::LeftButton) {
        return std::nullopt;
    }
    const QPointF middle = pixelOf(*found, Vec2::Zero());
    Drag drag = editDrag(*session_, [middle, pad = posing(*found, Vec2::Zero()), reach = reachOf(*found),
                                     unit = pixelOf(*found, Vec2::Ones()) - middle](const Pointer& now) {
        const Vec2 place =
            Eigen::Vector2d((now.steady.x() - middle.x()) / unit.x(), (now.steady.y() - middle.y()) / unit.y())
                .cast<float>();
        // It clings to the axes, so that one shape can be raised alone.
        const Vec2 held = (place.array().abs() < (now.shift() ? 0 : 0.1F))
                              .select(Vec2::Zero(), place)
                              .cwiseMax(reach.min())
                              .cwiseMin(reach.max());
        Invocation moved = pad;
        moved.alter<SetFacePad>([&](SetFacePad& own) {
            own.x = held.x();
            own.y = held.y();
        });
        return moved;
    });
    drag.move(pointer);
    return drag;
}

bool PadBoard::doubleClick(const Pointer& pointer) {
    const std::optional<std::size_t> pad = padAt(pointer.at);
    return pad && session_->perform(posing(*pad, Vec2::Zero()));
}

QString PadBoard::hover(const Pointer& pointer) {
    const std::optional<std::size_t> pad = padAt(pointer.at);
    if (!pad) {
        return {};
    }
    QStringList ways{uiText(facePads()[*pad].label)};
    for (const std::size_t way : {2, 3, 1, 0}) {
        for (const FaceDial& dial : face_->dials) {
            if (std::ranges::any_of(facePads()[*pad].toward.at(way),
                                    [&](const FaceShape& own) { return own.matches(dial.shape); })) {
                ways << toQt(std::array{"→ ", "← ", "↑ ", "↓ "}.at(way) + dial.name);
            }
        }
    }
    return uiText("%1 · Shift: fine · Double-click: relax", ways.join("  "));
}

void PadBoard::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), theme::panel);
    painter.setRenderHint(QPainter::Antialiasing);
    QFont small = font();
    small.setPixelSize(10);
    painter.setFont(small);
    for (std::size_t pad = 0; face_ && pad < facePads().size(); ++pad) {
        const Eigen::AlignedBox2f reach = reachOf(pad);
        if (reach.sizes().isZero()) {
            continue;
        }
        const QRectF area = rectOf(pad);
        painter.setPen(theme::dimText);
        painter.drawText(QRectF(area.left() - 2, area.top() - padCaption, area.width() + 4, padCaption),
                         Qt::AlignCenter, uiText(facePads()[pad].label));
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme::well);
        painter.drawRoundedRect(area, theme::gap, theme::gap);
        painter.setPen(QPen(theme::line, 1.5));
        painter.drawLine(pixelOf(pad, {reach.min().x(), 0}), pixelOf(pad, {reach.max().x(), 0}));
        painter.drawLine(pixelOf(pad, {0, reach.min().y()}), pixelOf(pad, {0, reach.max().y()}));
        const Vec2 place = face_->padAt(session_->document(), session_->request(), facePads()[pad]);
        painter.setPen(Qt::NoPen);
        painter.setBrush(place.isZero(0.02F) ? theme::text : theme::selection);
        painter.drawEllipse(pixelOf(pad, place), 4.5, 4.5);
    }
}

} // namespace inbetween
