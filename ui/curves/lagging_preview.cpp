#include "ui/curves/lagging_preview.h"

#include <QWidget>

namespace inbetween {

LaggingPreview::LaggingPreview(EditorSession& session, QWidget& widget) : session_(&session), widget_(&widget) {
    resting_.setSingleShot(true);
    resting_.setInterval(150);
    connect(&resting_, &QTimer::timeout, this, &LaggingPreview::catchUp);
}

Drag LaggingPreview::drag(std::function<KeyMotion(const Pointer&)> motionFor, const std::function<void(bool)>& onEnd) {
    return {[this, motionFor = std::move(motionFor)](const Pointer& pointer) { follow(motionFor(pointer)); },
            [this, onEnd](const Pointer& pointer) {
                catchUp();
                end();
                session_->commit();
                onEnd(!pointer.moved);
            },
            [this, onEnd] {
                end();
                session_->cancel();
                onEnd(false);
            }};
}

void LaggingPreview::follow(KeyMotion motion) {
    constexpr std::size_t mostEditedAtOnce = 10'000;
    pending_ = std::move(motion);
    if (!isLagging_ && countKeys(*session_->recordedFocus().keys) > mostEditedAtOnce) {
        isLagging_ = true;
        onLagging();
    }
    // A picture that has been squashed flat cannot be stretched again.
    if (isLagging_ && previewed_.isInvertible()) {
        resting_.start();
        widget_->update();
    } else {
        catchUp();
    }
}

void LaggingPreview::catchUp() {
    if (const std::optional<KeyMotion> motion = std::exchange(pending_, std::nullopt)) {
        previewed_ = motion->pixels;
        session_->preview(motion->command());
    }
}

void LaggingPreview::end() {
    resting_.stop();
    pending_.reset();
    previewed_ = {};
    if (std::exchange(isLagging_, false)) {
        onLagging();
    }
}

} // namespace inbetween
