#include "ui/viewport/review/comparison.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/text.h"

#include <QPainter>

namespace inbetween {

Comparison::Comparison(Workspace& workspace, QWindow& view)
    : QRasterWindow(&view), session_(&workspace.session), actions_(&workspace.actions) {
    setObjectName("comparison");
    letInputThrough(*this);
    for (const auto& [id, label, icon, flag] :
         {std::tuple("review.wipe", uiText("Wipe against the last playblast"), "wipe", &wipes_),
          {"review.flip", uiText("Flip to the last playblast"), "swap", &isFlipped_}}) {
        actions_->add({id, label, icon,
                       [this, own = flag] {
                           *own = !*own;
                           refresh();
                       },
                       [this] { return !frames_.empty(); }, [own = flag] { return *own; },
                       uiText("Record a playblast first.")});
    }
    share_->setAccessibleName(uiText("Wipe"));
    share_->setRange(0, 1000);
    share_->setValue(500);
    share_->setFocusPolicy(Qt::NoFocus);
    connect(share_, &QSlider::valueChanged, this, [this] { refresh(); });
    bar_ = inRow({plainLabel(uiText("Last playblast"), "hint"), share_, plainLabel(uiText("Now"), "hint"),
                  actions_->button("review.flip"), actions_->button("review.wipe")},
                 theme::gap);
    bar_->hide();
    session_->watch(this, Change::File, [this] { keep({}); });
    session_->watch(this, Change::Time | Change::Clip, [this] { refresh(); });
}

void Comparison::keep(PlayblastFrames frames) {
    frames_ = std::move(frames);
    decoded_ = nullptr;
    wipes_ = wipes_ && !frames_.empty();
    isFlipped_ = false;
    refresh();
    actions_->refresh();
}

void Comparison::follow(const QRectF& picture) {
    if (std::exchange(picture_, picture) != picture) {
        refresh();
    }
}

void Comparison::refresh() {
    if (bar_->parentWidget()) {
        bar_->setVisible(wipes_ || isFlipped_);
    }
    const auto frame = frames_.find({session_->clip().id, session_->document().rate.nearestFrame(session_->time())});
    const double share = isFlipped_ ? 1 : share_->value() / 1000.0;
    const QRect shown = QRectF(picture_.topLeft(), QSizeF(share * picture_.width(), picture_.height())).toRect() &
                        QRect({}, parent()->size());
    if ((!wipes_ && !isFlipped_) || frame == frames_.end() || shown.isEmpty()) {
        hide();
        return;
    }
    if (std::exchange(decoded_, &frame->second) != &frame->second) {
        image_.loadFromData(frame->second);
    }
    setGeometry(shown);
    setVisible(true);
    update();
}

void Comparison::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(picture_.translated(-position()), image_);
    painter.fillRect(width() - 2, 0, 2, height(), theme::selection);
}

} // namespace inbetween
