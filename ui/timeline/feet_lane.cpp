#include "ui/timeline/feet_lane.h"

#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QPainter>

namespace inbetween {

FeetLane::FeetLane(Workspace& workspace) : TimeLane(workspace, "feet lane", 28) {
    const auto forget = [this] {
        feet_.reset();
        view().invalidate();
    };
    session().watch(this, Change::History | Change::Clip, forget);
    session().watch(this, Change::Objects, [this, forget] {
        if (const ObjectId root = session().index().rootJoint(session().active());
            root && std::exchange(root_, root) != root) {
            forget();
        }
    });
}

QRectF FeetLane::barOf(std::size_t foot, const Contact& contact) const {
    const auto xAt = [this](std::size_t frame) {
        return xOf(session().document().rate.timeOf(session().clip().range.first + static_cast<double>(frame)));
    };
    const double row = (height() - 4.0) / static_cast<double>(feet_ ? feet_->size() : 1);
    return {QPointF(xAt(contact.first), 3 + row * static_cast<double>(foot)),
            QPointF(xAt(contact.last), 1 + row * static_cast<double>(foot + 1))};
}

QString FeetLane::hover(const Pointer& pointer) {
    for (std::size_t foot = 0; feet_ && foot < feet_->size(); ++foot) {
        for (const Contact& contact : (*feet_)[foot].contacts) {
            if (barOf(foot, contact).contains(pointer.at)) {
                return QString("The %1 foot is down, and slides %2 mm · Right-click: lock")
                    .arg((*feet_)[foot].leg.isLeft ? "left" : "right", shortNumber(1000 * contact.slide, 1));
            }
        }
    }
    return "Green: a foot is planted · Red: it slides · Right-click: lock";
}

void FeetLane::paintContent(QPainter& painter) {
    view().paintBackdrop(painter);
    const Document& document = session().history().document();
    if (!feet_) {
        feet_ = rootJointOf(document, root_)
                    ? trackFeet(document, session().request(), {document, session().request(), root_})
                    : std::vector<FootTrack>();
    }
    for (std::size_t foot = 0; foot < feet_->size(); ++foot) {
        for (const Contact& contact : (*feet_)[foot].contacts) {
            painter.fillRect(barOf(foot, contact), (*feet_)[foot].slides(contact) ? theme::warning : theme::animated);
        }
    }
    if (std::ranges::all_of(*feet_, [](const FootTrack& foot) { return foot.contacts.empty(); })) {
        paintAdvice(painter, rect(),
                    feet_->empty() ? "Select a character that has legs."
                                   : "No foot rests on the ground in this range.");
    }
}

} // namespace inbetween
