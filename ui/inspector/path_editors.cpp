#include "ui/inspector/path_editors.h"

#include "core/commands/characters/rig.h"
#include "core/features/constraints/parent.h"
#include "core/features/rig/space.h"
#include "core/features/rig/twist_joint.h"
#include "ui/inspector/editors.h"
#include "ui/inspector/journey_plot.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QPainter>

namespace inbetween {
namespace {

class RailPlot : public QWidget {
public:
    RailPlot() {
        setObjectName("rail plot");
        setFixedHeight(56);
        setToolTip(uiText("The curve's parameter, upward, against the distance along it. Each dot is a joint."));
    }

    void show(const Shared<Rail>& rail) {
        setVisible(static_cast<bool>(rail));
        if (std::exchange(rail_, rail) != rail) {
            update();
        }
    }

protected:
    void paintEvent(QPaintEvent*) override {
        constexpr std::size_t mostDots = 40;
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.fillRect(rect(), theme::well);
        const std::size_t spans = rail_->spline().spanCount();
        const auto pointOf = [&](double parameter, double distance) {
            return QPointF(std::lerp(8.0, width() - 8.0, distance / rail_->length()),
                           std::lerp(height() - 8.0, 8.0, parameter / static_cast<double>(spans)));
        };
        QPolygonF line;
        for (const Rail::Station& station : rail_->stations()) {
            line << pointOf(station.parameter, station.distance);
        }
        painter.setPen(QPen(theme::dimText, 1.25));
        painter.drawPolyline(line);
        painter.drawText(rect().adjusted(0, 0, -theme::gap, -2), Qt::AlignRight | Qt::AlignBottom,
                         uiText("Parameter by distance"));
        painter.setPen(theme::text);
        painter.setBrush(theme::text);
        painter.drawText(theme::gap, 14, uiText("Length %1 m", shortNumber(rail_->length(), 5)));
        for (std::size_t joint = 0; joint <= spans && spans <= mostDots; ++joint) {
            painter.drawEllipse(pointOf(static_cast<double>(joint), rail_->distanceAt(static_cast<double>(joint))), 1.5,
                                1.5);
        }
    }

private:
    Shared<Rail> rail_;
};

} // namespace

Editor makeJourneyPlot(const PropertyLink& link) {
    auto* plot = new JourneyPlot(*link.session, {link.channel.object, link.channel.feature});
    return {plot, [plot] { plot->refresh(); }};
}

Editor makeRailPlot(const EditorSession& session, ObjectId path) {
    auto* plot = new RailPlot;
    return {plot, [plot, &session, path] {
                const PlacedObject* placed = session.frame().find(path);
                plot->show(placed && placed->course ? placed->course->rail : Shared<Rail>());
            }};
}

Editor makeSpaceChooser(const PropertyLink& link) {
    const auto current = [link] {
        const Document& document = link.session->document();
        Space space = *document.findFeature(link.channel)->settings.as<Space>();
        space.space = static_cast<int>(std::lround(link.numbers()[0]));
        return space.space == Space::ofParent ? document.object(link.channel.object).parent : space.followed();
    };
    const auto mayBeFollowed = [](const Object& object) {
        const auto* control = object.find<RigControl>();
        return isSpatial(object.kind) && !object.find<BodyRole>() && !object.find<TwistJoint>() &&
               !(control && control->isFinger());
    };
    return makeObjectChooser(*link.session, mayBeFollowed, uiText("The world"), current,
                             [link](ObjectId followed) { link.session->run(SetSpace{link.channel.object, followed}); });
}

Editor makeHolderChooser(const PropertyLink& link) {
    const auto current = [link] {
        const ObjectList& holders = link.session->document().findFeature(link.channel)->settings.as<Parent>()->holders;
        const auto number = static_cast<std::size_t>(std::lround(link.numbers()[0]));
        return number > 0 && number <= holders.size() ? holders[number - 1] : ObjectId();
    };
    return makeObjectChooser(
        *link.session, [](const Object& object) { return isSpatial(object.kind); }, uiText("Nothing"), current,
        [link](ObjectId holder) {
            link.session->perform(
                {SetHolder{link.targets(), holder}, holder ? translate("Pick up") : translate("Put down")});
        });
}

} // namespace inbetween
