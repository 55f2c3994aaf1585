#include "ui/viewport/rig/marker_tool.h"

#include "core/commands/characters/rig.h"
#include "core/commands/values.h"
#include "core/edit/rig/control_layout.h"
#include "ui/editing/edit_drag.h"
#include "ui/session/display.h"
#include "ui/viewport/tools/gizmo_motion.h"
#include "ui/viewport/view/glyphs.h"
#include "ui/widgets/controls.h"

#include <QCheckBox>
#include <QLabel>
#include <QPushButton>

namespace inbetween {
namespace {

ObjectId proposedRoot(const EditorSession& session) {
    const ObjectIds& joints = session.index().ofKind(ObjectKind::Joint);
    const auto found =
        std::ranges::find_if(joints, [&](ObjectId id) { return session.document().object(id).find<JointMarkers>(); });
    return found == joints.end() ? ObjectId() : *found;
}

float markerSize(const Role& role) {
    return role.isFinger() || !role.isUnique() ? 6 : 13;
}

} // namespace

std::vector<MarkerTool::Shown> MarkerTool::markers() const {
    std::vector<Shown> shown;
    const ObjectId root = proposedRoot(*session_);
    for (const ObjectId id : root ? depthFirst(session_->index().children(), {&root, 1}) : ObjectIds()) {
        const auto* role = session_->document().object(id).find<BodyRole>();
        if (const PlacedObject* joint = session_->frame().find(id); id != root && joint->kind == ObjectKind::Joint) {
            shown.push_back({joint, role ? Role(*role) : Role()});
        }
    }
    return shown;
}

std::optional<MarkerTool::Shown> MarkerTool::markerAt(const Aim& aim) const {
    std::optional<Shown> found;
    float nearest = 4;
    for (const Shown& marker : markers()) {
        const std::optional<Vec2> pixel = aim.view.project(marker.joint->pivot);
        if (const float gap = pixel ? (*pixel - aim.pixel()).norm() - markerSize(marker.role) / 2 : HUGE_VALF;
            gap < nearest) {
            nearest = gap;
            found = marker;
        }
    }
    return found;
}

void MarkerTool::draw(Strokes& overlay, const View& view) const {
    for (const auto& [joint, role] : markers()) {
        addDot(overlay, view, joint->pivot, toDisplayColour(sideColour(role.sign())), markerSize(role));
    }
}

std::optional<Drag> MarkerTool::press(const Aim& aim) {
    const std::optional<Shown> marker = markerAt(aim);
    if (!marker) {
        return std::nullopt;
    }
    const Vec3 start = marker->joint->pivot;
    const auto tracker = std::make_shared<MotionTracker>(Gizmo{Tool::Move, start}, aim.view, Grip(), false);
    return editDrag(*session_, [tracker, start, id = marker->joint->id](const Pointer& pointer) {
        return MoveJointMarker{id, start + tracker->follow(pointer).shift};
    });
}

QString MarkerTool::hover(const Aim& aim) {
    const std::optional<Shown> marker = markerAt(aim);
    return marker ? uiText("%1 · Drag: move this marker · X, Y or Z: one axis", roleName(marker->role)) : "";
}

QWidget* makeMarkerBar(Workspace& workspace) {
    EditorSession& session = workspace.session;
    workspace.supply<AutoRig>([](AutoRig& rig) { rig.review = true; });
    const auto onRoot = [&workspace, &session](const char* command) {
        return [&workspace, &session, command] {
            session.select({proposedRoot(session)});
            workspace.run(Invocation(*findCommand(command)));
        };
    };
    auto* mirror = new QCheckBox(uiText("Mirror"));
    QObject::connect(mirror, &QCheckBox::clicked, &session, [&session](bool on) {
        const ObjectId root = proposedRoot(session);
        session.perform(
            SetValue{{{{root, session.document().object(root).featureOf<JointMarkers>()->id, "mirrored"}}}, Value(on)});
    });
    QPushButton* accept = pushButton(uiText("Accept"), onRoot("rig.auto"));
    accept->setDefault(true);
    QWidget* bar = inRow({plainLabel(uiText("Check the markers from the front and the side."), "hint"), nullptr, mirror,
                          pushButton(uiText("Discard"), onRoot("object.delete")), accept},
                         theme::gap);
    // When the bar goes, Qt would pass the focus to some field, which would then swallow shortcuts.
    std::ranges::for_each(bar->findChildren<QWidget*>(), [](QWidget* own) { own->setFocusPolicy(Qt::NoFocus); });
    session.watch(bar, Change::Document, [bar, mirror, &session] {
        const ObjectId root = proposedRoot(session);
        mirror->setChecked(root && session.document().object(root).find<JointMarkers>()->mirrored);
        bar->setHidden(!root);
    });
    return bar;
}

} // namespace inbetween
