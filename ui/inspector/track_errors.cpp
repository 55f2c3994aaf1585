#include "ui/inspector/track_errors.h"

#include "core/features/footage/plate.h"
#include "core/features/footage/tracking.h"
#include "ui/widgets/drag_area.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

namespace inbetween {
namespace {

class TrackErrors : public DragArea {
public:
    explicit TrackErrors(const PropertyLink& link) : session_(link.session), camera_(link.channel.object) {
        setObjectName("track errors");
        setFixedHeight(72);
    }

    void refresh() {
        const Object& camera = session_->document().object(camera_);
        tracking_ = *camera.find<Tracking>();
        plate_ = camera.find<Plate>() ? *camera.find<Plate>() : Plate();
        update();
    }

protected:
    std::optional<Drag> press(const Pointer& pointer, Qt::MouseButton) override {
        const auto go = [this](const Pointer& now) {
            const double share = std::clamp(now.at.x() / width(), 0.0, 0.9999);
            session_->setTime(session_->document().rate.snapped(plate_.timeOf(static_cast<int>(share * count()))));
        };
        if (!plate_.footage) {
            return std::nullopt;
        }
        go(pointer);
        return Drag{go};
    }

    QString hover(const Pointer&) override { return uiText("Click: go to this frame"); }

    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        painter.fillRect(rect(), theme::well);
        if (count() == 0 || !plate_.footage) {
            paintAdvice(painter, rect(), uiText("Not solved yet"));
            return;
        }
        constexpr int caption = 20;
        const float top =
            std::max(std::ranges::max(tracking_.errors, {}, [](const Vec4& own) { return own.x(); }).x(), 1.0F);
        const double step = static_cast<double>(width()) / count();
        for (int frame = 0; frame < count(); ++frame) {
            const float error = tracking_.errors[frame].x();
            const double tall = static_cast<double>(height() - caption) * error / top;
            painter.fillRect(QRectF(frame * step, height() - tall, std::max(step, 1.0), tall),
                             error < 1 ? theme::animated : theme::warning);
        }
        const int now = std::min(plate_.frameAt(session_->time()), count() - 1);
        painter.fillRect(QRectF((now + 0.5) * step, caption, 1, height()), theme::focus);
        painter.setPen(theme::text);
        painter.drawText(theme::gap, 14,
                         uiText("%1 px here, %2 in all", shortNumber(tracking_.errors[now].x(), 2),
                                shortNumber(tracking_.meanError(), 2)));
    }

private:
    int count() const { return static_cast<int>(tracking_.errors.size()); }

    EditorSession* session_;
    ObjectId camera_;
    Tracking tracking_;
    Plate plate_;
};

} // namespace

Editor makeTrackErrors(const PropertyLink& link) {
    auto* plot = new TrackErrors(link);
    return {plot, [plot] { plot->refresh(); }};
}

} // namespace inbetween
