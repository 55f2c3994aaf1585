#include "ui/viewport/meshes/operand_tool.h"

#include "core/commands/transforms.h"
#include "core/features/shapes/solid.h"
#include "core/geometry/half_edges.h"
#include "ui/editing/edit_drag.h"
#include "ui/viewport/tools/gizmo_motion.h"
#include "ui/viewport/view/glyphs.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

namespace inbetween {
namespace {

/// A denser mesh is shown by its box.
constexpr std::size_t mostOutlinedFaces = 3000;

Vec3 cornerOf(const PlacedObject& operand, std::size_t number) {
    const Vec3 way(number % 2 == 0 ? -1 : 1, number % 8 < 4 ? 1 : -1, number % 4 < 2 ? 1 : -1);
    return operand.world *
           *std::ranges::max_element(operand.mesh()->points, {}, [&](const Vec3& point) { return point.dot(way); });
}

} // namespace

std::vector<OperandTool::Part> OperandTool::operands() const {
    const Frame& frame = session_->frame();
    const PlacedObject* active = frame.find(session_->active());
    if (!active || !active->geometry || session_->focus().work.object) {
        return {};
    }
    std::vector<Part> found;
    for (const PlacedObject& object : active->visible ? std::span(active, 1) : std::span(frame.objects)) {
        const Object* own = options_->shows(object) ? session_->document().objects.find(object.id) : nullptr;
        const auto* solid = own ? own->find<Solid>() : nullptr;
        if (!solid || (&object != active && std::ranges::count(solid->operands, active->id) == 0)) {
            continue;
        }
        for (const ObjectId id : solid->operands) {
            if (const PlacedObject* operand = frame.find(id); operand && operand->isSolid()) {
                found.push_back({operand, cornerOf(*operand, found.size())});
            }
        }
    }
    return found;
}

bool OperandTool::hasHandle(const PlacedObject& operand) const {
    return operand.id != session_->active() && !session_->document().object(operand.id).locked;
}

void OperandTool::draw(Strokes& overlay, const View& view) const {
    const std::vector<Part> shown = operands();
    const auto colourOf = [this](const PlacedObject& operand) {
        return operand.id == session_->active() ? theme::selection : theme::focus.lighter(115);
    };
    for (const Part& part : shown) {
        const PlacedObject* operand = part.object;
        const Mesh& mesh = *operand->mesh();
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
    for (const auto& [operand, handle] : shown) {
        if (hasHandle(*operand)) {
            addDot(overlay, view, handle, colourOf(*operand), 9);
        }
    }
    edges_.sweep();
}

std::optional<OperandTool::Part> OperandTool::operandAt(const Aim& aim) const {
    std::optional<Part> found;
    float nearest = 9;
    for (const Part& operand : operands()) {
        if (const std::optional<Vec2> pixel = aim.view.project(operand.handle);
            pixel && hasHandle(*operand.object) && (*pixel - aim.pixel()).norm() < nearest) {
            nearest = (*pixel - aim.pixel()).norm();
            found = operand;
        }
    }
    return found;
}

std::optional<Drag> OperandTool::press(const Aim& aim) {
    const std::optional<Part> operand = operandAt(aim);
    if (!operand) {
        return std::nullopt;
    }
    const auto tracker =
        std::make_shared<MotionTracker>(Gizmo{Tool::Move, operand->handle}, aim.view, Grip(), options_->snap);
    const auto editFor = [tracker, aim, id = operand->object->id](const Pointer& pointer) {
        const Motion motion = tracker->follow(pointer);
        aim.showReadout(motion.readout, pointer.at);
        return MoveObject{id, motion.shift};
    };
    return editDrag(*session_, editFor, [this, aim, id = operand->object->id](bool clicked) {
        aim.showReadout({}, {});
        if (clicked) {
            session_->select({id});
        }
    });
}

QString OperandTool::hover(const Aim& aim) {
    const std::optional<Part> operand = operandAt(aim);
    return operand ? uiText("Drag: move %1 · X, Y or Z: one axis · Click: select it, to turn, scale or key it",
                            toQt(session_->document().object(operand->object->id).name))
                   : QString();
}

} // namespace inbetween
