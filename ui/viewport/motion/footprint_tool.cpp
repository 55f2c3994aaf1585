#include "ui/viewport/motion/footprint_tool.h"

#include "core/commands/motion/motion.h"
#include "core/features/rig/motion_aids.h"
#include "ui/viewport/view/glyphs.h"
#include "ui/widgets/theme.h"

namespace inbetween {

std::span<const Affine> FootprintTool::prints() const {
    const Object* active = session_->state().activeObject();
    const Footprints* walk = active ? active->find<Footprints>() : nullptr;
    return walk ? walk->prints.span() : std::span<const Affine>();
}

std::optional<std::size_t> FootprintTool::printAt(const Aim& aim) const {
    std::optional<std::size_t> found;
    float nearest = 12;
    for (std::size_t print = 0; print < prints().size(); ++print) {
        if (const std::optional<Vec2> pixel = aim.view.project(prints()[print].translation());
            pixel && (*pixel - aim.pixel()).norm() < nearest) {
            nearest = (*pixel - aim.pixel()).norm();
            found = print;
        }
    }
    return found;
}

void FootprintTool::draw(Strokes& overlay, const View& view) const {
    // Wider toward the toes.
    const auto rimAt = [](int step) -> Vec3 {
        const float angle = static_cast<float>(step) * pi / 8;
        return {std::sin(angle) * (0.45F + 0.12F * std::cos(angle)), 0, std::cos(angle) / 2};
    };
    for (std::size_t print = 0; print < prints().size(); ++print) {
        const Affine world = Eigen::Translation3f(held_ == print ? shift_ : Vec3::Zero()) * prints()[print];
        const QColor colour =
            held_ == print ? theme::selection : theme::axes.at(world.linear().determinant() < 0 ? 0 : 2);
        for (int step = 0; step < 16; ++step) {
            addProjected(overlay, view, line(world * rimAt(step), world * rimAt(step + 1), inkOf(colour), 2));
        }
        addDot(overlay, view, world.translation(), colour, 7);
    }
}

std::optional<Drag> FootprintTool::press(const Aim& aim) {
    held_ = printAt(aim);
    if (!held_) {
        return std::nullopt;
    }
    const auto letGo = [this] {
        held_.reset();
        shift_.setZero();
        redraw_();
    };
    return Drag{
        [this, view = aim.view, start = Vec3(prints()[*held_].translation())](const Pointer& pointer) {
            const std::optional<Vec3> from = view.onPlane(toVec2(pointer.start), start, Vec3::UnitY());
            const std::optional<Vec3> to = view.onPlane(toVec2(pointer.steady), start, Vec3::UnitY());
            // From the side, the ground is edge on.
            shift_ = from && to
                         ? Vec3(*to - *from)
                         : levelled(view.onPlane(toVec2(pointer.steady), start, view.toViewer(start)).value_or(start) -
                                    start);
            redraw_();
        },
        [this, letGo, print = static_cast<int>(*held_)](const Pointer& pointer) {
            if (pointer.moved) {
                session_->run(MoveFootprint{session_->active(), print, shift_});
            }
            letGo();
        },
        letGo};
}

QString FootprintTool::hover(const Aim& aim) {
    return printAt(aim) ? uiText("Drag: move this footprint, and make the walk again") : QString();
}

} // namespace inbetween
