#include "ui/curves/curve_view.h"

#include "core/commands/keys.h"
#include "ui/curves/crowded_curves.h"
#include "ui/editing/selecting.h"
#include "ui/session/display.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QPaintEvent>

namespace inbetween {

CurveView::CurveView(Workspace& workspace)
    : workspace_(&workspace), session_(&workspace.session), curves_(workspace), ghost_(workspace.session),
      view_(workspace, *this, [this](QPainter& painter) { paintContent(painter); }),
      preview_(workspace.session, *this) {
    preview_.onLagging = [this] { view_.invalidate(); };
    setObjectName("curve view");
    setMinimumHeight(96);
    connect(&workspace.channels, &ChannelList::picked, this, [this] { askRefit(Refit::Yes); });
    session_->watch(this, Change::Objects | Change::Clip | Change::Layer, [this] { askRefit(Refit::Yes); });
    session_->watch(this, Change::History, [this] { askRefit(placedByHand_ ? Refit::No : Refit::IfOutOfSight); });
    registerActions();
}

void CurveView::registerActions() {
    Actions& actions = workspace_->actions;
    const auto pointedAt = [this] { return isVisible() && underMouse(); };
    const auto shown = [this] { return isVisible(); };
    const QString hidden = uiText("Show the curve editor first.");
    actions.add({"grab.move",
                 uiText("Move with the mouse"),
                 {},
                 [this] { follow([this](const Pointer&) { return moveKeysDrag(gesture(), [] {}); }); },
                 [=, this] { return pointedAt() && !session_->keys().empty(); }});
    actions.add({"grab.scale",
                 uiText("Scale with the mouse"),
                 {},
                 [this] {
                     follow(
                         [this](const Pointer&) { return scaleKeysDrag(*workspace_, view_.scale(), gesture().hint); });
                 },
                 [=, this] { return !session_->keys().empty() && lastPointedAt(); }});
    actions.add({"select.all",
                 uiText("Select all"),
                 {},
                 [this] { workspace_->channels.selectKeys(true); },
                 [this] { return lastPointedAt(); }});
    actions.add({"view.frameAll", uiText("Frame all"), {}, [this] { frame(false); }, pointedAt});
    actions.add({"view.frameSelection", uiText("Frame the selection"), {}, [this] { frame(true); }, pointedAt});
    actions.add(
        {"plot.frameAll", uiText("Frame all curves"), "frame-all", [this] { frame(false); }, shown, {}, hidden});
    actions.add({"plot.frameKeys",
                 uiText("Frame the selected keys"),
                 "frame-keys",
                 [this] { frame(true); },
                 shown,
                 {},
                 hidden});
    actions.add({"plot.normalise",
                 uiText("Stretch each curve to the same height"),
                 "normalise",
                 [this] {
                     curves_.setNormalised(!curves_.normalised());
                     askRefit(Refit::Yes);
                 },
                 {},
                 [this] { return curves_.normalised(); }});
    actions.addSwitch("ghost.show", uiText("Show the curves before the last edit"), "ghost", showsGhost_,
                      [this] { view_.invalidate(); });
    actions.add({"ghost.pin",
                 uiText("Pin the ghost to the curves as they are"),
                 "pin",
                 [this] {
                     ghost_.setPinned(!ghost_.pinned());
                     view_.invalidate();
                 },
                 {},
                 [this] { return ghost_.pinned(); }});
    actions.replace("ghost.swap", [this] {
        std::vector<Channel> channels;
        std::ranges::transform(curves_.all(), std::back_inserter(channels),
                               [](const PlottedCurve& own) { return *own.channel; });
        channels.erase(std::ranges::unique(channels).begin(), channels.end());
        ghost_.swap(channels);
    });
}

void CurveView::askRefit(Refit refit) {
    refit_ = std::max(refit_, refit);
    view_.invalidate();
}

PlotScale CurveView::scale() {
    if (const Refit refit = std::exchange(refit_, Refit::No); refit != Refit::No) {
        const PlotBox box = boundsOfKeys(curves_.all(), false);
        if (refit == Refit::Yes || box.min().y() < low_ || box.max().y() > high_) {
            fitHeights(box);
        }
    }
    return {view_.scale(), high_, std::max(height(), 1) / (high_ - low_)};
}

void CurveView::showHeights(double low, double high) {
    // Beyond these, floats could not tell the rows of pixels apart.
    if (high - low > 1e-6 * std::max({1.0, std::abs(low), std::abs(high)}) && high - low < 1e12) {
        low_ = low;
        high_ = high;
        placedByHand_ = true;
        view_.invalidate();
    }
}

void CurveView::fitHeights(const PlotBox& box) {
    const double middle = box.isEmpty() ? 0 : box.center().y();
    const double size = box.isEmpty() ? 0 : box.sizes().y();
    const double half = size > 1e-4 * std::max(1.0, std::abs(middle))
                            ? size * (0.5 + 24.0 / std::max(height() - 48, 96))
                            : std::max(1.0, std::abs(middle) / 10);
    low_ = middle - half;
    high_ = middle + half;
    placedByHand_ = false;
}

void CurveView::frame(bool onlyChosen) {
    const PlotBox box = boundsOfKeys(curves_.all(), onlyChosen && !curves_.chosenBounds().isEmpty());
    refit_ = Refit::No;
    fitHeights(box);
    if (box.isEmpty()) {
        workspace_->axis.fitClip();
    } else {
        const double spare = box.sizes().x() > sameTime ? 0 : 0.5;
        workspace_->axis.fit(box.min().x() - spare, box.max().x() + spare);
    }
    view_.invalidate();
}

std::vector<PlottedHandle> CurveView::handles() {
    return handlesOf(curves_.all(), scale());
}

std::vector<BoxGrip> CurveView::grips() {
    return gripsOf(curves_.chosenBounds(), scale());
}

const PlottedCurve* CurveView::curveAt(const QPointF& at) {
    return pickCurve(curves_.all(), scale(), at);
}

PlotGesture CurveView::gesture() {
    return {workspace_, curves_.all(), scale(), [this](const QString& text) { showHint(text); }, &preview_};
}

Drag CurveView::pan() {
    const auto lift = [this, low = low_, high = high_, perPixel = 1 / scale().pixelsPerUnit](double pixels) {
        showHeights(low + pixels * perPixel, high + pixels * perPixel);
    };
    const Drag across = view_.pan();
    return {[=](const Pointer& pointer) {
                across.move(pointer);
                lift(pointer.travel().y());
            },
            {},
            [=] {
                across.cancel();
                lift(0);
            }};
}

Drag CurveView::boxSelect() {
    return boxDrag(
        box_, [this] { update(); },
        [this](const QRectF& box, const Pointer& pointer) {
            const PlottedCurve* clicked = pointer.moved ? nullptr : curveAt(pointer.at);
            const KeySelection found = clicked ? keysOf({clicked, 1}) : keysWithin(curves_.all(), scale(), box);
            session_->selectKeys(afterBox(session_->keys(), found, pointer));
        });
}

std::optional<Drag> CurveView::press(const Pointer& pointer, Qt::MouseButton button) {
    if (button != Qt::LeftButton || pointer.alt()) {
        return pan();
    }
    const std::optional<PickedKey> key = pickKey(curves_.all(), scale(), pointer.at);
    const std::optional<PlottedHandle> handle = pickHandle(handles(), pointer.at);
    if (handle && (!key || QLineF(handle->end, pointer.at).length() < QLineF(handle->key, pointer.at).length())) {
        return handleDrag(gesture(), *handle);
    }
    if (key) {
        const std::function<void()> onClick = pressKeys(*session_, key->selection(), pointer);
        return moveKeysDrag(gesture(), onClick);
    }
    const std::optional<BoxGrip> grip = pickGrip(grips(), pointer.at);
    return grip ? scaleBoxDrag(gesture(), curves_.chosenBounds(), *grip) : boxSelect();
}

bool CurveView::doubleClick(const Pointer& pointer) {
    const double time = workspace_->axis.snapped(view_.scale().timeAt(pointer.at.x()));
    const std::optional<PickedKey> key = pickKey(curves_.all(), scale(), pointer.at);
    if (const PlottedCurve* curve = key ? nullptr : curveAt(pointer.at)) {
        session_->perform({InsertKeys{keysOf({curve, 1}), time}, translate("Insert key")});
    } else {
        session_->setTime(key ? key->time : time);
    }
    return true;
}

QString CurveView::hover(const Pointer& pointer) {
    const auto nameOf = [this](const PlottedCurve& plotted) {
        return toQt(session_->document().object(plotted.channel->object).name) + ": " +
               numberLabel(session_->document(), {*plotted.channel, plotted.component});
    };
    if (pickHandle(handles(), pointer.at)) {
        return uiText("Drag: shape the curve · Ctrl: break the handles apart");
    }
    if (const std::optional<PickedKey> key = pickKey(curves_.all(), scale(), pointer.at)) {
        return uiText("%1 · Click: select · Drag: move · Shift: one axis", nameOf(*key->owner));
    }
    if (pickGrip(grips(), pointer.at)) {
        return uiText("Drag: scale the selection");
    }
    if (const PlottedCurve* curve = curveAt(pointer.at)) {
        return uiText("%1 · Click: select its keys · Double-click: insert a key", nameOf(*curve));
    }
    return uiText("Drag: box select · Wheel: zoom · with Ctrl: time · with Shift: value · Middle or Alt+drag: pan");
}

void CurveView::fillMenu(QMenu& menu, const Pointer& pointer) {
    const std::optional<PickedKey> key = pickKey(curves_.all(), scale(), pointer.at);
    const PlottedCurve* curve = key || !session_->keys().empty() ? nullptr : curveAt(pointer.at);
    const KeySelection whole = curve ? keysOf({curve, 1}) : KeySelection();
    fillKeyMenu(*workspace_, menu, key ? key->selection() : whole);
}

void CurveView::scroll(const Pointer& pointer, const QPointF& notches) {
    if (!pointer.control()) {
        const double fixed = scale().heightAt(pointer.at.y());
        const double factor = std::pow(0.8, notches.y());
        showHeights(fixed + (low_ - fixed) * factor, fixed + (high_ - fixed) * factor);
    }
    if (!pointer.shift()) {
        view_.zoom(pointer, notches.y());
    }
    view_.slide(notches.x());
}

void CurveView::paintContent(QPainter& painter) {
    const PlotScale plot = scale();
    view_.paintBackdrop(painter);
    paintValueGrid(painter, size(), plot);
    if (curves_.all().empty()) {
        const QString advice = workspace_->channels.advice();
        paintAdvice(painter, rect(),
                    !advice.isEmpty() ? advice
                                      : uiText("No curves here yet. Select an object, and set keys on two frames."));
    } else if (preview_.isLagging()) {
        paintApart(painter, plot);
        return;
    } else if (isCrowded()) {
        painter.drawImage(0, 0, crowdedPicture(size(), devicePixelRatio(), plot, curves_.all()));
    } else {
        paintGhosts(painter, size(), plot,
                    showsGhost_ ? curves_.differingIn(ghost_.keys()) : std::vector<PlottedCurve>());
        paintCurves(painter, size(), plot, curves_.all());
    }
    paintScaleBox(painter);
    paintHandles(painter, handles());
}

void CurveView::paintApart(QPainter& painter, const PlotScale& plot) {
    std::vector<PlottedCurve> curves(curves_.all().begin(), curves_.all().end());
    const auto carried = std::ranges::partition(
        curves, [](const PlottedCurve& own) { return own.chosen.size() < own.curve().keys.size(); });
    const std::span staying(curves.begin(), carried.begin());
    carried_ = crowdedPicture(size(), devicePixelRatio(), plot, carried);
    paintChosenKeys(carried_, plot, staying);
    std::ranges::for_each(staying, [](PlottedCurve& own) { own.chosen = {}; });
    painter.drawImage(0, 0, crowdedPicture(size(), devicePixelRatio(), plot, staying));
    QPainter over(&carried_);
    paintScaleBox(over);
}

void CurveView::paintScaleBox(QPainter& painter) {
    if (const std::vector<BoxGrip> shown = grips(); !shown.empty()) {
        painter.setPen(theme::faded(theme::focus, 0.5F));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect((scaleBoxRect(curves_.chosenBounds(), scale()) & rect().adjusted(-2, -2, 2, 2)).toRect());
        for (const BoxGrip& grip : shown) {
            painter.fillRect(QRectF(grip.at - QPointF(3, 3), QSizeF(7, 7)), theme::focus);
        }
    }
}

void CurveView::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    view_.paint(painter);
    paintBox(painter, box_);
    if (preview_.isLagging()) {
        painter.setTransform(preview_.lag());
        painter.drawImage(0, 0, carried_);
    }
}

} // namespace inbetween
