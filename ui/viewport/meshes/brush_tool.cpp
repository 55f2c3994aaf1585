#include "ui/viewport/meshes/brush_tool.h"

#include "core/commands/meshes.h"
#include "core/evaluate/stack.h"
#include "core/geometry/bvh.h"
#include "core/math/affine.h"
#include "ui/editing/edit_drag.h"
#include "ui/editing/mesh_work.h"
#include "ui/viewport/tools/object_tool.h"
#include "ui/viewport/view/glyphs.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QMenu>

#include <utility>

namespace inbetween {
namespace {

/// One stroke, on the mesh as it was when the stroke began: painting moves the mesh.
class BrushStroke {
public:
    BrushStroke(const PlacedObject& object, View view, const ViewOptions& options)
        : bvh_(bvhOf(*object.cage())), toOwn_(safeInverse(object.world)), points_(object.cage()->points.copy()),
          cover_(points_.size()), view_(std::move(view)), options_(&options) {
        transformPoints(points_, object.world);
    }

    /// Goes over the surface in short steps, so that a quick stroke does not tunnel through it.
    const std::vector<float>& reach(const Vec2& pixel) {
        const Vec2 from = last_.value_or(pixel);
        const int steps = 1 + static_cast<int>(2 * (pixel - from).norm() / options_->brushRadius);
        for (int step = 1; step <= steps; ++step) {
            const Ray ray = view_.rayAt(from + (pixel - from) * step / steps);
            if (const std::optional<RayHit> hit = bvh_->cast(toOwn_ * ray.origin, toOwn_.linear() * ray.direction)) {
                const Vec3 place = ray.at(hit->along);
                coverAround(cover_, points_, place, options_->brushRadius * view_.pixelSizeAt(place),
                            options_->brushStrength);
            }
        }
        last_ = pixel;
        return cover_;
    }

private:
    Shared<Bvh> bvh_;
    Affine toOwn_;
    std::vector<Vec3> points_;
    std::vector<float> cover_;
    View view_;
    const ViewOptions* options_;
    std::optional<Vec2> last_;
};

BrushMode modeWithKeys(BrushMode mode, const Pointer& pointer) {
    if (pointer.shift()) {
        return BrushMode::Smooth;
    }
    const BrushMode opposite = mode == BrushMode::Remove ? BrushMode::Add : BrushMode::Remove;
    return pointer.control() ? opposite : mode;
}

} // namespace

void BrushTool::draw(Strokes& overlay, const View&) const {
    if (session_->paintsMesh() && pixel_) {
        for (const auto& [colour, width] : {std::pair(theme::well, 3.0F), {theme::text, 1.25F}}) {
            addRing(overlay, onScreen(*pixel_), options_->brushRadius * Vec3::UnitX(),
                    options_->brushRadius * Vec3::UnitY(), inkOf(colour), width, 48);
        }
    }
}

std::optional<Drag> BrushTool::press(const Aim& aim) {
    if (!session_->paintsMesh()) {
        return std::nullopt;
    }
    const auto stroke = std::make_shared<BrushStroke>(*session_->frame().find(session_->active()), aim.view, *options_);
    Drag drag = editDrag(
        *session_,
        [this, stroke, mode = modeWithKeys(options_->brushMode, aim.pointer)](const Pointer& pointer) -> Invocation {
            pixel_ = toVec2(pointer.at);
            std::vector<float> cover = stroke->reach(*pixel_);
            redraw_();
            return {PaintWeights{mode, 1, options_->spread.mirrors, std::move(cover)}, translate("Paint weights")};
        });
    drag.move(aim.pointer);
    return drag;
}

QString BrushTool::hover(const Aim& aim) {
    if (!session_->paintsMesh()) {
        return {};
    }
    pixel_ = aim.pixel();
    redraw_();
    return uiText("Drag: paint · Ctrl: the opposite · Shift: smooth · %1Enter: done")
        .arg(session_->focus().work.joint ? uiText("Right-click a bone: paint that one · ") : "");
}

bool BrushTool::fillMenu(QMenu& menu, const Aim& aim) {
    const ObjectId bone =
        session_->focus().work.joint ? objectAt(*session_, *options_, aim.view, aim.pixel()) : ObjectId();
    if (bone && session_->document().object(bone).kind == ObjectKind::Joint) {
        choosePaintedJoint(*session_, bone);
    } else if (session_->paintsMesh()) {
        workspace_->actions.fillWithEnabled(menu, {"brush.", "-", "weights.", "-", "mesh.done"});
    }
    return session_->paintsMesh();
}

} // namespace inbetween
