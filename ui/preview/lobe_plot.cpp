#include "ui/preview/lobe_plot.h"

#include "core/render/shading/bsdf.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

namespace inbetween {
namespace {

constexpr int lobeSteps = 720;

float angleOfStep(int step) {
    return (static_cast<float>(step) / lobeSteps - 0.5F) * pi;
}

} // namespace

LobePlot::LobePlot(EditorSession& session) : session_(&session) {
    setObjectName("lobe plot");
    setFixedHeight(132);
    session.watch(this, animationChanges | Change::Objects, [this] { update(); });
}

std::optional<Material> LobePlot::material() const {
    const Frame& frame = session_->frame();
    if (const auto own = frame.materials.find(session_->active()); own != frame.materials.end()) {
        return own->second;
    }
    const PlacedObject* object = frame.find(session_->active());
    return object && object->geometry ? std::optional(frame.materialOf(*object, 0)) : std::nullopt;
}

std::vector<Vec3> LobePlot::lobe(bool ofFit) const {
    std::optional<Material> shown = material();
    if (!shown || (ofFit && !shown->isMeasured())) {
        return {};
    }
    shown->measured = ofFit ? Shared<MeasuredBrdf>() : shown->measured;
    const Bsdf bsdf(MaterialSample(*shown), {std::sin(angle_), 0, std::cos(angle_)});
    std::vector<Vec3> values(lobeSteps + 1);
    for (int step = 0; step <= lobeSteps; ++step) {
        const Vec3 way(std::sin(angleOfStep(step)), 0, std::cos(angleOfStep(step)));
        values[step] = bsdf.evaluate(way).value.unaryExpr([](float own) { return std::cbrt(own); });
    }
    return values;
}

std::optional<Drag> LobePlot::press(const Pointer& pointer, Qt::MouseButton) {
    const auto turn = [this](const Pointer& now) {
        const QPointF way = now.at - origin();
        angle_ = std::clamp(static_cast<float>(std::atan2(way.x(), -way.y())), radians(-88), radians(88));
        update();
    };
    turn(pointer);
    return Drag{turn};
}

QString LobePlot::hover(const Pointer&) {
    return uiText("Drag: turn the incoming ray · The radius is the cube root of the light · A dashed line is the fit");
}

void LobePlot::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillRect(rect(), theme::well);
    const std::vector<Vec3> values = lobe();
    if (values.empty()) {
        paintAdvice(painter, rect(), uiText("Select a mesh to see its material's lobe."));
        return;
    }
    const double radius = std::min(width() / 2.0, origin().y()) - 8;
    const auto pointAt = [&](float angle, double share) {
        return origin() + radius * share * QPointF(std::sin(angle), -std::cos(angle));
    };
    const float most =
        std::max(std::ranges::max(values, {}, [](const Vec3& own) { return own.maxCoeff(); }).maxCoeff(), 0.7F);
    painter.setPen(theme::line);
    painter.drawLine(pointAt(-pi / 2, 1), pointAt(pi / 2, 1));
    painter.drawLine(origin(), pointAt(0, 1));
    painter.drawArc(QRectF(origin() - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius)), 0, 180 * 16);
    const auto drawCurve = [&](const std::vector<Vec3>& own, const Vec3& mix, const QPen& pen) {
        QPolygonF curve;
        for (int step = 0; step < std::ssize(own); ++step) {
            curve << pointAt(angleOfStep(step), own[step].dot(mix) / most);
        }
        painter.setPen(pen);
        painter.drawPolyline(curve);
    };
    for (int channel = 2; channel >= 0; --channel) {
        drawCurve(values, Vec3::Unit(channel), QPen(theme::axes.at(channel), 1.5));
    }
    drawCurve(lobe(true), Vec3::Constant(1.0F / 3), QPen(theme::text, 1, Qt::DashLine));
    painter.setPen(QPen(theme::selection, 1.5));
    painter.drawLine(origin(), pointAt(angle_, 1));
    painter.drawText(theme::gap, 14, shortNumber(std::abs(degrees(angle_)), 0) + "°");
}

} // namespace inbetween
