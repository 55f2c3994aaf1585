#include "ui/shots/sequence_view.h"

#include "ui/editing/edit_drag.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/row_area.h"
#include "ui/widgets/text.h"

namespace inbetween {
namespace {

using ShotAction = ChangeShot::Action;

constexpr int rulerHeight = 20;
constexpr int blocksBottom = rulerHeight + ShotThumbnails::height + 6;

} // namespace

SequenceView::SequenceView(Workspace& workspace)
    : workspace_(&workspace), session_(&workspace.session), sounds_(workspace, true), thumbnails_(workspace, *this) {
    setObjectName("sequence");
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    session_->watch(this, Change::File, [this] { zoomed_.reset(); });
    session_->watch(this, animationChanges, [this] {
        setMinimumHeight(soundArea().rect.bottom() + 1);
        update();
    });
    connect(&workspace.sound, &SoundTrack::decoded, this, qOverload<>(&QWidget::update));
}

TimeScale SequenceView::scale() const {
    const Document& recorded = session_->history().document();
    const double seconds = std::max(recorded.rate.timeOf(recorded.sequence.range().count()), 1.0);
    const double pixelsPerSecond = 0.88 * std::max(width(), 1) / seconds;
    return zoomed_.value_or(TimeScale{recorded.rate.timeOf(1) - 2 * theme::gap / pixelsPerSecond, pixelsPerSecond});
}

double SequenceView::xOf(double frame) const {
    return std::clamp(scale().xOf(session_->document().rate.timeOf(frame)), -1e5, 1e5);
}

int SequenceView::frameAt(double x) const {
    return static_cast<int>(std::clamp<double>(std::floor(session_->document().rate.frameAt(scale().timeAt(x))),
                                               -FrameRange::limit, FrameRange::limit));
}

SoundRows::Area SequenceView::soundArea() const {
    return {{0, blocksBottom, width(), std::min(theme::rowHeight * sounds_.rowCount(), 120)}, scale()};
}

QRectF SequenceView::rectOf(std::size_t shot) const {
    return {QPointF(xOf(sequence().startOf(shot)), rulerHeight + 2),
            QPointF(xOf(sequence().startOf(shot + 1)), blocksBottom - 2)};
}

std::optional<SequenceView::Grip> SequenceView::gripAt(const QPointF& at) const {
    if (sequence().shots.empty()) {
        return std::nullopt;
    }
    const std::size_t shot = sequence().placeOf(frameAt(at.x())).shot;
    const QRectF place = rectOf(shot);
    const double reach = std::min(7.0, place.width() / 3);
    if (!place.adjusted(-4, 0, 4, 0).contains(at)) {
        return std::nullopt;
    }
    if (at.x() < place.left() + reach) {
        return Grip{shot, ShotAction::TrimStart};
    }
    return Grip{shot, at.x() > place.right() - reach ? ShotAction::TrimEnd : ShotAction::Move};
}

Drag SequenceView::scrub(const Pointer& pointer) {
    Drag drag{[this](const Pointer& now) { session_->goToSequenceFrame(frameAt(now.at.x())); }};
    drag.move(pointer);
    return drag;
}

Drag SequenceView::dragShot(Grip grip, const Pointer& pressed) {
    grip.action = grip.action == ShotAction::Move && pressed.shift() ? ShotAction::Slip : grip.action;
    const auto change = [this, grip, before = sequence()](const Pointer& now) -> Invocation {
        const int place = static_cast<int>(grip.shot);
        if (grip.action == ShotAction::Move) {
            return ChangeShot{grip.action, place, static_cast<int>(before.placeOf(frameAt(now.at.x())).shot) - place};
        }
        const double frames =
            now.amount().value_or(session_->document().rate.frameAt(now.travel().x() / scale().pixelsPerSecond));
        const auto whole =
            static_cast<int>(std::lround(std::clamp<double>(frames, -FrameRange::limit, FrameRange::limit)));
        showHint(uiText("By %1 frames · Type an amount · Escape: cancel", whole));
        return ChangeShot{grip.action, place, grip.action == ShotAction::Slip ? -whole : whole};
    };
    return editDrag(*session_, change, [this, frame = frameAt(pressed.at.x())](bool clicked) {
        if (clicked) {
            session_->goToSequenceFrame(frame);
        }
    });
}

std::optional<Drag> SequenceView::press(const Pointer& pointer, Qt::MouseButton button) {
    if (button != Qt::LeftButton || pointer.alt()) {
        return Drag{[this, start = scale()](const Pointer& now) {
            zoomed_ = {start.timeAt(-now.travel().x()), start.pixelsPerSecond};
            update();
        }};
    }
    if (const std::optional<Grip> grip = gripAt(pointer.at)) {
        return dragShot(*grip, pointer);
    }
    const std::optional<Drag> edit =
        soundArea().rect.contains(pointer.at.toPoint()) ? sounds_.grab(soundArea(), pointer) : std::nullopt;
    return edit ? edit : scrub(pointer);
}

bool SequenceView::doubleClick(const Pointer& pointer) {
    const std::optional<Grip> grip = gripAt(pointer.at);
    if (!grip) {
        zoomed_.reset();
        update();
        return false;
    }
    const QRect place = rectOf(grip->shot).toRect() & rect();
    editInPlace(
        *this, {place.topLeft(), QSize(std::clamp(place.width(), 120, 240), theme::rowHeight)},
        toQt(sequence().shots[grip->shot].name), [this, shot = static_cast<int>(grip->shot)](const QString& name) {
            session_->perform(ChangeShot{.action = ShotAction::Rename, .shot = shot, .name = name.toStdString()});
        });
    return true;
}

QString SequenceView::hover(const Pointer& pointer) {
    if (soundArea().rect.contains(pointer.at.toPoint())) {
        return sounds_.hover(soundArea(), pointer, *this);
    }
    const std::optional<Grip> grip = gripAt(pointer.at);
    setCursor(grip && grip->action != ShotAction::Move ? Qt::SizeHorCursor : Qt::ArrowCursor);
    if (!grip) {
        return uiText("Drag: scrub · Wheel: zoom · Double-click: show all");
    }
    return grip->action == ShotAction::Move
               ? uiText("Click: go there · Drag: reorder · Shift+drag: slip · Double-click: rename · Right-click: more")
               : uiText("Drag: trim the shot");
}

void SequenceView::fillShotMenu(QMenu& menu, std::size_t shot) {
    const Document& document = session_->document();
    const int place = static_cast<int>(shot);
    QMenu& cameras = *menu.addMenu(uiText("Camera"));
    ObjectIds all = session_->index().ofKind(ObjectKind::Camera);
    all.insert(all.begin(), ObjectId());
    for (const ObjectId id : all) {
        addChoice(cameras, id ? toQt(document.object(id).name) : uiText("As the clip cuts"),
                  sequence().shots[shot].camera == id,
                  [this, place, id] { session_->perform(ChangeShot{ShotAction::Camera, place, 0, id}); });
    }
    for (const auto& [label, action] : {std::pair(uiText("Split at the playhead"), ShotAction::Split),
                                        {uiText("Duplicate"), ShotAction::Duplicate},
                                        {uiText("Remove"), ShotAction::Remove}}) {
        menu.addAction(label, [this, place, own = action] { session_->perform(ChangeShot{own, place}); });
    }
    menu.addSeparator();
}

void SequenceView::fillMenu(QMenu& menu, const Pointer& pointer) {
    if (const std::optional<Grip> grip = gripAt(pointer.at)) {
        fillShotMenu(menu, grip->shot);
    } else if (soundArea().rect.contains(pointer.at.toPoint())) {
        sounds_.fillMenu(menu, sounds_.indexAt(soundArea(), pointer.at));
    }
    workspace_->actions.fill(menu, {"-", "shot.", "sequence.addSound"});
}

void SequenceView::scroll(const Pointer& pointer, const QPointF& notches) {
    const TimeScale before = scale();
    const double pixelsPerSecond = std::clamp(before.pixelsPerSecond * std::pow(1.2, notches.y()), 0.01, 5000.0);
    zoomed_ = {before.timeAt(pointer.at.x() - 40 * notches.x()) - pointer.at.x() / pixelsPerSecond, pixelsPerSecond};
    update();
}

void SequenceView::showEvent(QShowEvent*) {
    thumbnails_.refreshSoon();
}

void SequenceView::paintRuler(QPainter& painter) const {
    painter.fillRect(0, 0, width(), rulerHeight, theme::panel);
    painter.setPen(theme::dimText);
    const auto step = static_cast<int>(
        std::clamp(roundStep(session_->document().rate.frameAt(64 / scale().pixelsPerSecond)), 1.0, 1e6));
    for (int frame = std::max(frameAt(0) / step, 1) * step; frame <= frameAt(width()) && frame < FrameRange::limit;
         frame += step) {
        painter.fillRect(QRectF(std::round(xOf(frame)), rulerHeight - 6, 1, 6), theme::dimText);
        painter.drawText(QPointF(xOf(frame) + theme::gap, rulerHeight - 6), QString::number(frame));
    }
}

void SequenceView::paintShot(QPainter& painter, std::size_t shot) const {
    const Document& document = session_->document();
    const SequenceShot& own = sequence().shots[shot];
    const QRectF place = rectOf(shot).adjusted(1, 0, -1, 0);
    painter.save();
    painter.setClipRect(place);
    painter.fillRect(place, theme::raised);
    const QImage image = thumbnails_.of(own);
    const QRectF picture(std::max(place.left(), 0.0) + 1, place.top() + 1,
                         ShotThumbnails::height * outputOf(document).aspect(), ShotThumbnails::height);
    image.isNull() ? painter.fillRect(picture, theme::sky) : painter.drawImage(picture, image);
    // In a short block the words lie over the picture.
    const bool hasRoom = place.right() - picture.right() > 64;
    const QRect words = QRectF(QPointF(hasRoom ? picture.right() : picture.left(), place.top() + 2),
                               QPointF(place.right(), place.top() + 20))
                            .toRect()
                            .adjusted(6, 0, -2, 0);
    if (!hasRoom) {
        painter.fillRect(QRectF(place.topLeft(), QSizeF(place.width(), 22)), theme::faded(theme::well, 0.7F));
    }
    painter.setPen(theme::text);
    paintName(painter, words, toQt(own.name));
    if (hasRoom) {
        painter.setPen(theme::dimText);
        paintName(painter, words.translated(0, 17),
                  QString("%1 · %2–%3")
                      .arg(toQt(document.clip(own.clip).name), QString::number(own.range.first),
                           QString::number(own.range.last)));
        paintName(painter, words.translated(0, 34), own.camera ? toQt(document.object(own.camera).name) : QString());
    }
    painter.restore();
    if (session_->shot() == &own) {
        painter.setPen(QPen(theme::selection, 1.5));
        painter.drawRect(place);
    }
}

void SequenceView::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.fillRect(rect(), theme::well);
    if (sequence().shots.empty()) {
        paintAdvice(painter, {0, 0, width(), blocksBottom},
                    uiText("Choose a clip and select a camera. Then click Add shot."));
    } else {
        paintRuler(painter);
        for (std::size_t shot = sequence().placeOf(frameAt(0)).shot; shot <= sequence().placeOf(frameAt(width())).shot;
             ++shot) {
            paintShot(painter, shot);
        }
    }
    sounds_.paint(painter, soundArea(), std::nullopt);
    if (const std::optional<int> frame = session_->sequenceFrame()) {
        painter.fillRect(QRectF(std::round(xOf(*frame + 0.5)) - 1, 0, 2, height()), theme::focus);
    }
}

} // namespace inbetween
