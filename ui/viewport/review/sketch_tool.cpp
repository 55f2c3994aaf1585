#include "ui/viewport/review/sketch_tool.h"

#include "core/commands/shots/sketches.h"
#include "core/edit/scene/sketching.h"
#include "ui/editing/edit_drag.h"
#include "ui/viewport/view/scene_drawing.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

namespace inbetween {

void addSketch(Strokes& overlay, const Document& document, const Request& request, const QRectF& picture,
               bool withGhosts) {
    const Sketch* sketch = sketchOf(document);
    if (!sketch) {
        return;
    }
    constexpr std::array<QColor, Sketch::pens> pens{theme::axes[0], theme::focus, theme::axes[1],
                                                    QColor(255, 255, 255)};
    const ShownDrawings shown = drawingsAt(document, request.clip, request.time);
    const auto height = static_cast<float>(picture.height());
    const auto pixelOf = [&](const Vec4& point) {
        return onScreen(toVec2(picture.center()) + height * point.head<2>());
    };
    for (const bool ghosts : {true, false}) {
        for (const Sketch::Stroke& stroke : sketch->strokes()) {
            const bool isGhost = withGhosts && stroke.drawing != shown.now &&
                                 (stroke.drawing == shown.before || stroke.drawing == shown.after);
            if (ghosts ? !isGhost : stroke.drawing != shown.now) {
                continue;
            }
            const Vec4 ink = ghosts ? inkOf(stroke.drawing == shown.before ? theme::changed : theme::animated, 0.3F)
                                    : inkOf(pens.at(stroke.pen));
            for (std::size_t index = std::min<std::size_t>(stroke.points.size() - 1, 1); index < stroke.points.size();
                 ++index) {
                overlay.push_back(line(pixelOf(stroke.points[std::max<std::size_t>(index, 1) - 1]),
                                       pixelOf(stroke.points[index]), ink, std::max(height / 200, 2.0F)));
                overlay.back().square = ghosts ? 1 : 0; // Round ends would overlap, and show as beads.
            }
        }
    }
}

void SketchTool::draw(Strokes& overlay, const View& view) const {
    // It is drawn on a picture, which the views along an axis are not.
    if ((options_->sketch || isHeld) && (view.camera().id || view.camera().lens.isPerspective() || isHeld)) {
        addSketch(overlay, session_->document(), session_->request(),
                  pictureRect(view, outputOf(session_->document()).aspect()), options_->sketchGhosts);
    }
}

std::optional<Drag> SketchTool::press(const Aim& aim) {
    if (!isHeld) {
        return std::nullopt;
    }
    const auto stroke = std::make_shared<SketchStroke>(SketchStroke{
        aim.pointer.control() ? SketchStroke::Action::Erase : SketchStroke::Action::Draw, {}, options_->sketchPen});
    const auto extend = [stroke, picture = pictureRect(aim.view, outputOf(session_->document()).aspect())](
                            const Pointer& now) -> Invocation {
        const Vec3 place = onScreen(toVec2((now.at - picture.center()) / picture.height()));
        if (stroke->points.empty() || (place - stroke->points.back().value).norm() * picture.height() > 2) {
            stroke->points.push_back({static_cast<int>(stroke->points.size()), place});
        }
        return *stroke;
    };
    session_->preview(extend(aim.pointer));
    return editDrag(*session_, extend);
}

QString SketchTool::hover(const Aim&) {
    return isHeld ? uiText("Drag: draw on this frame · Ctrl+drag: erase · Escape: put the pencil away") : QString();
}

} // namespace inbetween
