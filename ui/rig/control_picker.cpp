#include "ui/rig/control_picker.h"

#include "core/edit/rig/control_layout.h"
#include "ui/editing/selecting.h"
#include "ui/session/display.h"

namespace inbetween {
namespace {

/// Flattens a character. One on two legs is seen from the front, with its arms lowered so that it fits a narrow panel.
/// One on four is seen from above, with its legs spread like a rug's.
class FlatBody {
public:
    explicit FlatBody(const Character& character) : anatomy_(&character.anatomy) {
        const Vec3& hips = character.shape[anatomy_->hips].place;
        const bool isUpright = std::ranges::none_of(anatomy_->limbs, [this](const Limb& limb) {
            return limb.isLeg && anatomy_->roles[limb.top].part == BodyPart::UpperArm;
        });
        for (std::size_t joint = 0; joint < character.shape.size(); ++joint) {
            const Vec3 way = character.shape[joint].place - hips;
            const float across = way.dot(anatomy_->left);
            const float spread = 0.7F * anatomy_->roles[joint].sign() * std::max(-way.y(), 0.0F);
            places_.push_back(isUpright ? QPointF(across, -way.y())
                                        : QPointF(across + spread, -way.dot(anatomy_->forward()) - 0.3F * way.y()));
        }
        for (const Limb& limb : anatomy_->limbs) {
            if (!limb.isLeg) {
                const Role& role = anatomy_->roles[limb.top];
                const QPointF way(0.55 * role.sign(), 0.835);
                places_[limb.middle] =
                    places_[limb.top] +
                    (character.shape[limb.middle].place - character.shape[limb.top].place).norm() * way;
                places_[limb.end] = places_[limb.middle] +
                                    (character.shape[limb.end].place - character.shape[limb.middle].place).norm() * way;
            }
        }
        QPolygonF body;
        for (std::size_t joint = 0; joint < places_.size(); ++joint) {
            const Role& role = anatomy_->roles[joint];
            if (role.isUnique() && !role.isFinger() && role.part != BodyPart::Root) {
                body << places_[joint];
            }
        }
        box_ = (body.empty() ? QPolygonF(QList(places_.begin(), places_.end())) : body).boundingRect();
        unit_ = std::max(box_.height() / 18, box_.width() / 13);
    }

    QPointF placeOf(std::size_t joint) const { return places_[joint]; }

    QPointF placeOf(const ControlRole& control) const {
        const auto& [role, duty] = control;
        const QPointF hand(3.2 * role.sign() * unit_, box_.bottom() + 3.6 * unit_);
        if (role.isFinger()) {
            return hand + unit_ * fingerPlace(static_cast<int>(role.part) - static_cast<int>(BodyPart::Thumb),
                                              role.number, role.sign());
        }
        if (role.part == BodyPart::Root || (role.part == BodyPart::Hand && duty == ControlDuty::Secondary)) {
            return role.part == BodyPart::Root ? QPointF(0, box_.bottom() + 1.6 * unit_)
                                               : hand - QPointF(0, 0.3 * unit_);
        }
        const std::optional<std::size_t> joint = anatomy_->find(role);
        if (duty == ControlDuty::Fk) {
            const std::optional<std::size_t> next =
                role.part == BodyPart::Shoulder ? anatomy_->find(role.as(BodyPart::UpperArm)) : std::nullopt;
            return next ? (places_[*joint] + places_[*next]) / 2 - QPointF(0, 0.6 * unit_) : places_[*joint];
        }
        const bool isOnTop = role.part == BodyPart::Head || role.part == BodyPart::Spine;
        return places_[*joint] + unit_ * (role.side == BodySide::Centre ? QPointF(0, isOnTop ? -1.1 : 1.1)
                                                                        : QPointF(1.4 * role.sign(), 0));
    }

private:
    const Anatomy* anatomy_;
    std::vector<QPointF> places_;
    QRectF box_;
    double unit_ = 1;
};

BodyChart::Glyph glyphOfControl(const ControlRole& control) {
    using enum BodyChart::Glyph;
    const BodyPart part = control.role.part;
    if (control.duty == ControlDuty::Ik) {
        return part == BodyPart::Hand || part == BodyPart::Foot ? Square : Diamond;
    }
    if (control.duty == ControlDuty::Secondary || part == BodyPart::Root) {
        return Bar;
    }
    const bool isMinor =
        control.role.isFinger() || part == BodyPart::Toes || (part >= BodyPart::Jaw && part <= BodyPart::Ear);
    return isMinor ? Small : Dot;
}

} // namespace

ControlPicker::ControlPicker(Workspace& workspace) : workspace_(&workspace) {
    setObjectName("picker");
    setMinimumSize(160, 160);
    workspace.session.watch(this, animationChanges | Change::Objects, [this] { refresh(); });
}

void ControlPicker::refresh() {
    const EditorSession& session = workspace_->session;
    const Character* character = isVisible() ? shown_.follow(session) : nullptr;
    std::vector<Button> buttons;
    parts_.clear();
    const auto add = [&](ObjectId id, const ControlRole& control, const QPointF& at) {
        const PlacedObject* placed = session.frame().find(id);
        parts_.emplace_back(id, regionOf(control.role));
        buttons.push_back({at, glyphOfControl(control), toDisplayColour(sideColour(control.role.sign())),
                           toQt(session.document().object(id).name), std::nullopt,
                           std::ranges::count(session.selection(), id) > 0, placed && placed->idle});
    };
    if (character) {
        const FlatBody body(*character);
        std::ranges::for_each(character->rig, [&](const auto& own) {
            if (own.first.role.part == BodyPart::Root || character->anatomy.find(own.first.role)) {
                add(own.second, own.first, body.placeOf(own.first));
            }
        });
        for (std::size_t joint = 0; joint < character->joints.size() && character->rig.empty(); ++joint) {
            const Role& role = character->anatomy.roles[joint];
            if (role.isUnique() || character->anatomy.limbs.empty()) {
                add(character->joints[joint], {role}, role.isUnique() ? body.placeOf({role}) : body.placeOf(joint));
            }
        }
    }
    // Lines join the parts of the body, and not the master, the targets or the hands that are drawn apart.
    for (std::size_t index = 0; index < parts_.size(); ++index) {
        const auto above = std::ranges::find(parts_, session.document().object(parts_[index].first).parent,
                                             &std::pair<ObjectId, BodyRegion>::first);
        const QPointF way = above == parts_.end() ? QPointF() : buttons[index].at - buttons[above - parts_.begin()].at;
        const bool isHand =
            parts_[index].second == BodyRegion::LeftHand || parts_[index].second == BodyRegion::RightHand;
        if (!way.isNull() && above->first != character->controlOf({BodyPart::Root}) &&
            (!isHand || above->second == parts_[index].second) &&
            (buttons[index].glyph != Glyph::Bar || parts_[index].second == BodyRegion::Trunk)) {
            buttons[index].joinedTo = above - parts_.begin();
        }
    }
    show(std::move(buttons), uiText("Select a character to see its controls."));
}

void ControlPicker::choose(const std::vector<std::size_t>& buttons, const Pointer& pointer) {
    EditorSession& session = workspace_->session;
    ObjectIds chosen;
    for (const std::size_t button : buttons) {
        if (!pointer.moved || !this->buttons()[button].isHollow) {
            chosen.push_back(parts_[button].first);
        }
    }
    session.select(pointer.moved ? afterBox(session.selection(), chosen, pointer)
                                 : afterClick(session.selection(), chosen.empty() ? ObjectId() : chosen.front(),
                                              pointer.shift() || pointer.control()));
}

bool ControlPicker::doubleClick(const Pointer& pointer) {
    const std::optional<std::size_t> clicked = buttonAt(pointer.at);
    ObjectIds chosen;
    for (std::size_t index = 0; index < parts_.size(); ++index) {
        if ((!clicked || parts_[index].second == parts_[*clicked].second) && !buttons()[index].isHollow) {
            chosen.push_back(parts_[index].first);
        }
    }
    workspace_->session.select(afterBox(workspace_->session.selection(), chosen, pointer));
    return true;
}

QString ControlPicker::hover(const Pointer& pointer) {
    const QString name = tipAt(pointer.at);
    return name.isEmpty()
               ? uiText("Drag a box: select · Shift: add · Double-click: select the whole character")
               : uiText("%1 · Click: select · Shift: add · Double-click: select this part of the body", name);
}

void ControlPicker::fillMenu(QMenu& menu, const Pointer& pointer) {
    if (const std::optional<std::size_t> button = buttonAt(pointer.at)) {
        workspace_->session.select(afterRightClick(workspace_->session.selection(), parts_[*button].first));
    }
    workspace_->actions.fillWithEnabled(menu, {"key.set", "pose.reset", "select.opposite", "-", "match.toFK",
                                               "match.toIK", "Space>space. - spaceRange."});
}

} // namespace inbetween
