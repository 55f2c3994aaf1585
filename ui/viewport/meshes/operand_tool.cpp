#include "ui/viewport/meshes/operand_tool.h"

#include "core/edit/transforms.h"
#include "core/features/shapes/solid.h"
#include "core/geometry/half_edges.h"
#include "ui/state/edit_drag.h"
#include "ui/viewport/gizmo_motion.h"
#include "ui/viewport/glyphs.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

namespace inbetween {
namespace {

/// A denser mesh is shown by its box.
constexpr std::size_t mostOutlinedFaces = 3000;

} // namespace

Vec3 OperandTool::handleOf(const PlacedObject& operand) {
    const Vec3 middle = operand.bounds.center();
    return operand.world * Vec3(middle.x(), operand.bounds.max().y(), middle.z());
}

std::vector<const PlacedObject*> OperandTool::operands() const {
    const Frame& frame = session_->frame();
    const PlacedObject* active = frame.find(session_->active());
    if (!active || !active->mesh || session_->focus().work.object) {
        return {};
    }
    std::vector<const PlacedObject*> found;
    for (const PlacedObject& object : active->visible ? std::span(active, 1) : std::span(frame.objects)) {
        const Object* own = options_->shows(object) ? session_->document().objects.find(object.id) : nullptr;
        const auto* solid = own ? own->find<Solid>() : nullptr;
        if (solid && (&object == active || std::ranges::count(solid->operands, active->id) > 0)) {
            std::ranges::transform(solid->operands, std::back_inserter(found),
                                   [&](ObjectId id) { return frame.find(id); });
        }
    }
    std::erase_if(found, [](const PlacedObject* operand) { return !operand || !operand->isSolid(); });
    return found;
}

bool OperandTool::hasHandle(const PlacedObject& operand) const {
    return operand.id != session_->active() && !session_->document().object(operand.id).locked;
}

void OperandTool::draw(Strokes& overlay, const View& view) const {
    const std::vector<const PlacedObject*> shown = operands();
    const auto colourOf = [this](const PlacedObject& operand) {
        return operand.id == session_->active() ? theme::selection : theme::focus.lighter(115);
    };
    for (const PlacedObject* operand : shown) {
        const Mesh& mesh = *operand->mesh;
        Strokes lines;
        if (mesh.faceCount() <= mostOutlinedFaces) {
            addWires(lines, {mesh.points.copy(), edges_.get(mesh.triangles.revision(), [&] { return edgesOf(mesh); })},
                     operand->world, inkOf(colourOf(*operand), mesh.faceCount() < 100 ? 0.6F : 0.2F), 1);
        } else {
            addWires(lines, Wires::unitCube(),
                     operand->world * Eigen::Translation3f(operand->bounds.center()) *
                         Eigen::Scaling(operand->bounds.sizes().eval()),
                     inkOf(colourOf(*operand), 0.6F), 1);
        }
        std::ranges::for_each(lines, [&](const Stroke& stroke) { addProjected(overlay, view, stroke); });
    }
    for (const PlacedObject* operand : shown) {
        if (hasHandle(*operand)) {
            addDot(overlay, view, handleOf(*operand), colourOf(*operand), 9);
        }
    }
    edges_.sweep();
}

const PlacedObject* OperandTool::operandAt(const Aim& aim) const {
    const PlacedObject* found = nullptr;
    float nearest = 9;
    for (const PlacedObject* operand : operands()) {
        if (const std::optional<Vec2> pixel = aim.view.project(handleOf(*operand));
            pixel && hasHandle(*operand) && (*pixel - aim.pixel()).norm() < nearest) {
            nearest = (*pixel - aim.pixel()).norm();
            found = operand;
        }
    }
    return found;
}

std::optional<Drag> OperandTool::press(const Aim& aim) {
    const PlacedObject* operand = operandAt(aim);

    if (!operand) {
        return std::nullopt;
    }
    const auto tracker =
        std::make_shared<MotionTracker>(Gizmo{Tool::Move, handleOf(*operand)}, aim.view, Grip(), options_->snap);
    const auto editFor = [tracker, aim, id = operand->id](const Pointer& pointer) -> Edit {
        const Motion motion = tracker->follow(pointer);
        aim.showReadout(motion.readout, pointer.at);
        return
            [id, shift = motion.shift](Draft& draft) { moveObjects(draft.document, draft.context, {&id, 1}, shift); };
    };
    return editDrag(*session_, "Move", editFor, [this, aim, id = operand->id](bool clicked) {
        aim.showReadout({}, {});
        if (clicked) {
            session_->select({id});
        }
    });
}

QString OperandTool::hover(const Aim& aim) {
    const PlacedObject* operand = operandAt(aim);
    return operand ? "Drag: move " + toQt(session_->document().object(operand->id).name) +
                         " · X, Y or Z: one axis · Click: select it, to turn, scale or key it"
                   : QString();
}

} // namespace inbetween
