#include "ui/rig/role_figure.h"

#include "core/commands/characters/rig.h"
#include "core/edit/rig/control_layout.h"
#include "ui/session/display.h"
#include "ui/widgets/controls.h"

#include <QMenu>

namespace inbetween {
namespace {

/// A run of places, each joined to the one before.
struct RoleRun {
    std::vector<Role> roles;
    QPointF from;
    QPointF to;
    Role hangsFrom{};
};

int highestNumber(const Anatomy& anatomy, BodyPart part) {
    int highest = 0;
    for (const Role& role : anatomy.roles) {
        highest = role.part == part ? std::max(highest, role.number) : highest;
    }
    return highest;
}

/// Those that the skeleton has, and one more to fill.
std::vector<Role> countedRoles(const Anatomy& anatomy, BodyPart part, BodySide side = BodySide::Centre) {
    std::vector<Role> roles;
    for (int number = 1; number <= highestNumber(anatomy, part) + 1; ++number) {
        roles.push_back({part, side, number});
    }
    return roles;
}

void addSideRuns(std::vector<RoleRun>& runs, const Anatomy& anatomy, BodySide side) {
    using enum BodyPart;
    const double sign = Role{None, side}.sign();
    const auto limbOf = [&](std::initializer_list<BodyPart> parts, int pair) {
        std::vector<Role> roles;
        std::ranges::transform(parts, std::back_inserter(roles), [&](BodyPart part) { return Role{part, side, pair}; });
        return roles;
    };
    // Further pairs of limbs stand in rows under the figure. There is always an empty one.
    const int arms = std::max(highestNumber(anatomy, UpperArm), 1) + 1;
    const int legs = std::max(highestNumber(anatomy, UpperLeg), 1) + 1;
    runs.push_back({limbOf({Shoulder, UpperArm, LowerArm, Hand}, 1), {1.3 * sign, -5.4}, {5.2 * sign, -2.6}, {Neck}});
    runs.push_back({limbOf({UpperLeg, LowerLeg, Foot, Toes}, 1), {1.3 * sign, 0.9}, {2.2 * sign, 6.2}, {Hips}});
    for (int row = 0; row < arms + legs - 2; ++row) {
        runs.push_back({row < arms - 1 ? limbOf({Shoulder, UpperArm, LowerArm, Hand}, row + 2)
                                       : limbOf({UpperLeg, LowerLeg, Foot, Toes}, row - arms + 3),
                        {1.3 * sign, 12.2 + 1.3 * row},
                        {5.2 * sign, 12.2 + 1.3 * row}});
    }
    for (int finger = 0; finger < 5; ++finger) {
        const auto part = static_cast<BodyPart>(static_cast<int>(Thumb) + finger);
        const QPointF hand(3.2 * sign, 7.6);
        runs.push_back({{{part, side, 1}, {part, side, 2}, {part, side, 3}},
                        hand + fingerPlace(finger, 1, static_cast<float>(sign)),
                        hand + fingerPlace(finger, 3, static_cast<float>(sign))});
    }
    runs.push_back({{{Eye, side}}, {}, {1.2 * sign, -8.6}});
    runs.push_back({countedRoles(anatomy, Ear, side), {2.3 * sign, -8.6}, {3.6 * sign, -9.8}});
}

std::vector<RoleRun> runsOfFigure(const Anatomy& anatomy) {
    using enum BodyPart;
    std::vector<Role> trunk{{Hips}};
    for (const BodyPart part : {Spine, Neck}) {
        std::ranges::copy(countedRoles(anatomy, part), std::back_inserter(trunk));
    }
    trunk.push_back({Head});
    std::vector<RoleRun> runs{{trunk, {0, 0}, {0, -9.2}}, {{{Jaw}}, {}, {1.2, -7.4}}, {{{Root}}, {}, {0, 7}}};
    runs.push_back({countedRoles(anatomy, Tail), {0, 1.6}, {0, 5.6}});
    addSideRuns(runs, anatomy, BodySide::Left);
    addSideRuns(runs, anatomy, BodySide::Right);
    return runs;
}

} // namespace

RoleFigure::RoleFigure(EditorSession& session) : session_(&session) {
    setObjectName("roles");
    setMinimumSize(160, 160);
    session.watch(this, Change::Document | Change::Objects, [this] { refresh(); });
}

void RoleFigure::refresh() {
    const Character* character = isVisible() ? shown_.follow(*session_) : nullptr;
    std::vector<Button> buttons;
    roles_.clear();
    for (const RoleRun& run : character ? runsOfFigure(character->anatomy) : std::vector<RoleRun>()) {
        const auto start = std::ranges::find(roles_, run.hangsFrom);
        std::optional<std::size_t> before =
            start == roles_.end() ? std::nullopt : std::optional<std::size_t>(start - roles_.begin());
        for (std::size_t index = 0; index < run.roles.size(); ++index) {
            const Role& role = roles_.emplace_back(run.roles[index]);
            const std::optional<std::size_t> joint = character->anatomy.find(role);
            const double share =
                run.roles.size() > 1 ? static_cast<double>(index) / static_cast<double>(run.roles.size() - 1) : 1;
            const bool isMinor = role.isFinger() || (role.part >= BodyPart::Jaw && role.part <= BodyPart::Tail);
            buttons.push_back({run.from + share * (run.to - run.from), isMinor ? Glyph::Small : Glyph::Dot,
                               toDisplayColour(sideColour(role.sign())),
                               joint ? uiText("%1: %2", roleName(role), character->shape[*joint].name)
                                     : uiText("%1: no joint", roleName(role)),
                               std::exchange(before, buttons.size()),
                               joint && std::ranges::count(session_->selection(), character->joints[*joint]) > 0,
                               !joint});
        }
    }
    show(std::move(buttons), uiText("Select a character to see which joint is which."));
}

void RoleFigure::choose(const std::vector<std::size_t>& buttons, const Pointer& pointer) {
    const Character* character = shown_.follow(*session_);
    ObjectIds chosen;
    for (const std::size_t button : buttons) {
        if (const std::optional<std::size_t> joint = character->anatomy.find(roles_[button])) {
            chosen.push_back(character->joints[*joint]);
        }
    }
    if (!pointer.moved && buttons.size() == 1 && chosen.empty()) {
        popUpMenu(*this, mapToGlobal(pointer.at.toPoint()), [&](QMenu& menu) { fillMenu(menu, pointer); });
    } else {
        session_->select(chosen);
    }
}

QString RoleFigure::hover(const Pointer& pointer) {
    const QString name = tipAt(pointer.at);
    return name.isEmpty() ? "" : uiText("%1 · Click: select its joint · Right button: choose another", name);
}

void RoleFigure::fillMenu(QMenu& menu, const Pointer& pointer) {
    const std::optional<std::size_t> button = buttonAt(pointer.at);
    if (!button) {
        return;
    }
    const Role role = roles_[*button];
    const Character& character = *shown_.follow(*session_);
    const std::optional<std::size_t> holder = character.anatomy.find(role);
    const auto give = [this](ObjectId joint, const Role& own) {
        return [this, joint, own] { session_->perform(AssignRole{own, joint}); };
    };
    menu.setStyleSheet("menu-scrollable: 1");
    menu.addAction(plainCaption(toQt(roleName(role))))->setEnabled(false);
    if (const ObjectId active = session_->active(); std::ranges::count(character.joints, active) > 0) {
        menu.addAction(uiText("The selected joint"), give(active, role));
    }
    if (holder) {
        menu.addAction(uiText("No joint"), give(character.joints[*holder], {}));
    }
    menu.addSeparator();
    for (std::size_t joint = 0; joint < character.joints.size(); ++joint) {
        addChoice(menu, toQt(character.shape[joint].name), joint == holder, give(character.joints[joint], role));
    }
}

} // namespace inbetween
