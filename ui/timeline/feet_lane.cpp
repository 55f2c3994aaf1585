#include "ui/timeline/feet_lane.h"

#include "core/commands/motion/motion.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QPainter>

namespace inbetween {

FeetLane::FeetLane(Workspace& workspace) : TimeLane(workspace, "feet lane", 44) {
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

std::optional<std::pair<std::size_t, const Contact*>> FeetLane::contactAt(const QPointF& at) const {
    if (!feet_ || feet_->empty()) {
        return std::nullopt;
    }
    const auto row = static_cast<std::size_t>(std::clamp((at.y() - 2) / (height() - 4), 0.0, 0.999) *
                                              static_cast<double>(feet_->size()));
    const std::vector<Contact>& contacts = (*feet_)[row].contacts;
    const auto found = std::ranges::find_if(
        contacts, [&](const Contact& own) { return barOf(row, own).adjusted(-4, -9, 4, 9).contains(at); });
    return std::pair(row, found == contacts.end() ? nullptr : &*found);
}

FrameRange FeetLane::framesOf(const Contact& contact) const {
    const int start = session().clip().range.first;
    return {start + static_cast<int>(contact.first), start + static_cast<int>(contact.last)};
}

std::optional<Drag> FeetLane::grab(const Pointer& pointer) {
    const auto found = contactAt(pointer.at);
    if (!found || !found->second) {
        return scrub(pointer);
    }
    const std::size_t row = found->first;
    const Contact held = *found->second;
    const QRectF bar = barOf(row, held);
    const double edge = std::min(6.0, bar.width() / 3);
    const auto move = [=, this, movesFirst = pointer.at.x() < bar.right() - edge,
                       movesLast = pointer.at.x() > bar.left() + edge](const Pointer& now) {
        const auto first = static_cast<int>(held.first);
        const auto last = static_cast<int>(held.last);
        const int lowest = movesFirst ? -first : first + 1 - last;
        const int highest = movesLast ? session().clip().range.count() - 1 - last : last - 1 - first;
        const int shift = std::max(std::min(session().document().rate.nearestFrame(shiftOf(now)), highest), lowest);
        dragged_ = {row,
                    {static_cast<std::size_t>(first + (movesFirst ? shift : 0)),
                     static_cast<std::size_t>(last + (movesLast ? shift : 0))}};
        view().invalidate();
    };
    const auto letGo = [this] {
        dragged_.reset();
        view().invalidate();
    };
    return Drag{move,
                [=, this, end = ends_[row]](const Pointer& now) {
                    if (dragged_ && now.moved) {
                        const FrameRange frames = framesOf(dragged_->second);
                        session().run(SetContact{{frames.first, frames.last}, end, true, framesOf(held)});
                    }
                    letGo();
                },
                letGo};
}

bool FeetLane::doubleClick(const Pointer& pointer) {
    const auto found = contactAt(pointer.at);
    if (found) {
        const int frame = session().document().rate.nearestFrame(snappedTimeAt(pointer));
        const FrameRange frames = found->second ? framesOf(*found->second) : FrameRange{frame - 3, frame + 3};
        session().run(SetContact{
            {frames.first, std::max(frames.last, frames.first + 1)}, ends_[found->first], found->second == nullptr});
    }
    return found.has_value();
}

QString FeetLane::hover(const Pointer& pointer) {
    const auto found = contactAt(pointer.at);
    if (!found) {
        return {};
    }
    const FootTrack& limb = (*feet_)[found->first];
    const QString name = toQt(roleName({limb.leg.isLeg ? BodyPart::Foot : BodyPart::Hand, limb.side}));
    if (!found->second) {
        return uiText(
            "%1 · Double-click: plant it here · Green: planted · Red: it slides, floats or sinks · Right-click: lock",
            name);
    }
    return uiText(
        "%1 slides %2 mm, at a height of %3 mm · Drag it or its ends · Double-click: remove · Right-click: lock", name,
        shortNumber(1000 * found->second->slide, 1), shortNumber(1000 * limb.worstHeight(*found->second), 1));
}

void FeetLane::startTracking() {
    const Document& document = session().history().document();
    tracking_ = new Job(this,
                        [this, document, context = session().context(),
                         root = root_](Progress& progress) mutable -> std::function<void()> {
                            context.progress = ProgressSpan(progress);
                            std::vector<FootTrack> limbs;
                            ObjectIds ends;
                            if (rootJointOf(document, root)) {
                                const Character character(document, context.request(), root);
                                limbs = trackLimbs(document, context, character);
                                std::ranges::transform(limbs, std::back_inserter(ends), [&](const FootTrack& own) {
                                    return character.joints[own.leg.end];
                                });
                            }
                            return [this, limbs, ends] {
                                feet_ = limbs;
                                ends_ = ends;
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
        painter.fillRect(barOf(index, {0, foot.places.size() - 1}), theme::faded(theme::text, 0.04F));
        for (const Contact& contact : foot.contacts) {
            painter.fillRect(barOf(index, contact),
                             foot.slides(contact) || foot.missesFloor(contact) ? theme::warning : theme::animated);
        }
        for (std::size_t first = 0, end = 0; foot.leg.isLeg && first < foot.heights.size(); first = end + 1) {
            for (end = first; end < foot.heights.size() && foot.isUnderFloor(end);) {
                ++end;
            }
            if (const QRectF bar = barOf(index, {first, end - 1, {}, 0}); end > first) {
                painter.fillRect(QRectF(bar.left() - 1, bar.bottom() - 2, bar.width() + 2, 2), theme::warning);
            }
        }
    }
    if (dragged_) {
        painter.fillRect(barOf(dragged_->first, dragged_->second), theme::selection);
    }
    if (std::ranges::all_of(*feet_, [](const FootTrack& foot) { return foot.contacts.empty(); })) {
        paintAdvice(painter, rect(),
                    feet_->empty() ? uiText("Select a character that has legs.")
                                   : uiText("No foot rests on the ground in this range. Double-click to plant one."));
    }
}

} // namespace inbetween
