#include "ui/timeline/feet_lane.h"

#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QPainter>

namespace inbetween {

FeetLane::FeetLane(Workspace& workspace) : TimeLane(workspace, "feet lane", 28) {
    const auto forget = [this] {
        feet_.reset();
        if (tracking_) {
            std::exchange(tracking_, nullptr)->cancel();
        }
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
                const float height = (*feet_)[foot].worstHeight(contact);
                const QString side =
                    (*feet_)[foot].side == BodySide::Left ? uiText("The left foot") : uiText("The right foot");
                return uiText(
                    height < 0
                        ? translatable("%1 is down, slides %2 mm and goes %3 mm under the floor · Right-click: lock")
                        : translatable("%1 is down, slides %2 mm and goes %3 mm over the floor · Right-click: lock"),
                    side, shortNumber(1000 * contact.slide, 1), shortNumber(1000 * std::abs(height), 1));
            }
        }
    }
    return uiText("Green: a foot is planted · Red: it slides, floats or sinks · Right-click: lock");
}

void FeetLane::startTracking() {
    const Document& document = session().history().document();
    tracking_ = new Job(this,
                        [this, document, context = session().context(),
                         root = root_](Progress& progress) mutable -> std::function<void()> {
                            context.progress = ProgressSpan(progress);
                            return [this, feet = rootJointOf(document, root)
                                                     ? trackFeet(document, context, {document, context.request(), root})
                                                     : std::vector<FootTrack>()] {
                                feet_ = feet;
                                view().invalidate();
                            };
                        });
}

void FeetLane::paintContent(QPainter& painter) {
    view().paintBackdrop(painter);
    if (!feet_) {
        if (!tracking_) {
            startTracking();
        }
        return;
    }
    for (std::size_t index = 0; index < feet_->size(); ++index) {
        const FootTrack& foot = (*feet_)[index];
        for (const Contact& contact : foot.contacts) {
            painter.fillRect(barOf(index, contact),
                             foot.slides(contact) || foot.missesFloor(contact) ? theme::warning : theme::animated);
        }
        for (std::size_t first = 0, end = 0; first < foot.heights.size(); first = end + 1) {
            for (end = first; end < foot.heights.size() && foot.isUnderFloor(end);) {
                ++end;
            }
            if (const QRectF bar = barOf(index, {first, end - 1, {}, 0}); end > first) {
                painter.fillRect(QRectF(bar.left() - 1, bar.bottom() - 2, bar.width() + 2, 2), theme::warning);
            }
        }
    }
    if (std::ranges::all_of(*feet_, [](const FootTrack& foot) { return foot.contacts.empty(); })) {
        paintAdvice(painter, rect(),
                    feet_->empty() ? uiText("Select a character that has legs.")
                                   : uiText("No foot rests on the ground in this range."));
    }
}

} // namespace inbetween
