#include "ui/viewport/tools/stroke_tool.h"

#include "core/commands/dynamics/brushes.h"
#include "core/evaluate/queries/picking.h"
#include "core/features/crowds/crowd_body.h"
#include "core/features/simulation/hair_body.h"
#include "ui/editing/edit_drag.h"
#include "ui/viewport/view/glyphs.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QMenu>

namespace inbetween {
namespace {

/// Where a pixel lies on a scalp, or for the null id on the ground.
std::optional<Vec3> placeUnder(const Frame& frame, const View& view, const Vec2& pixel, ObjectId scalp) {
    const Ray ray = view.rayAt(pixel);
    const auto accepts = [&](const PlacedObject& object) {
        return scalp ? object.id == scalp : object.visible && frame.find(object.id)->isSolid();
    };
    if (const std::optional<SurfacePick> pick = pickSurface(frame, ray, accepts)) {
        return ray.at(pick->distance);
    }
    return scalp ? std::nullopt : view.onPlane(pixel, Vec3::Zero(), Vec3::UnitY());
}

} // namespace

StrokeTool::StrokeTool(Workspace& workspace, const ViewOptions& options, std::function<void()> redraw)
    : session_(&workspace.session), options_(&options), redraw_(std::move(redraw)) {
    const auto add = [&](const QString& id, const QString& label, const Schema& type, const QString& reason) {
        const auto applies = [this, &type] {
            const Object* active = session_->document().objects.find(session_->active());
            return active && std::ranges::any_of(active->features,
                                                 [&](const Feature& own) { return &own.settings.schema() == &type; });
        };
        workspace.actions.add({id, label, "brush",
                               [this] {
                                   heldFor_ = isHeld() ? ObjectId() : session_->active();
                                   redraw_();
                               },
                               applies, [this, applies] { return isHeld() && applies(); }, reason});
    };
    add("hair.brush", uiText("Comb"), schemaOf<Hair>(), uiText("Select some hair."));
    add("crowd.brush", uiText("Paint people"), schemaOf<Crowd>(), uiText("Select a crowd."));
}

void StrokeTool::draw(Strokes& overlay, const View&) const {
    if (isHeld() && pixel_) {
        for (const auto& [colour, width] : {std::pair(theme::well, 3.0F), {theme::text, 1.25F}}) {
            addRing(overlay, onScreen(*pixel_), options_->brushRadius * Vec3::UnitX(),
                    options_->brushRadius * Vec3::UnitY(), inkOf(colour), width, 48);
        }
    }
}

std::optional<Drag> StrokeTool::press(const Aim& aim) {
    const Object* object = isHeld() ? &session_->document().object(heldFor_) : nullptr;
    const Hair* hair = object ? object->find<Hair>() : nullptr;
    const Crowd* crowd = object ? object->find<Crowd>() : nullptr;
    if (!hair && !crowd) {
        return std::nullopt;
    }
    const auto stroke = std::make_shared<WorldStroke>(WorldStroke{{}});
    const auto action = aim.pointer.control() ? PaintPeople::Action::Erase : PaintPeople::Action::Add;
    const auto extend = [this, stroke, action, view = aim.view, scalp = hair ? hair->scalp : ObjectId(),
                         spacing = crowd ? 3.5F * crowd->radius : 0,
                         size = options_->brushRadius *
                                (aim.pointer.shift() ? 0.01F : 1)](const Pointer& pointer) -> Invocation {
        pixel_ = toVec2(pointer.at);
        redraw_();
        if (const std::optional<Vec3> place = placeUnder(session_->frame(), view, *pixel_, scalp)) {
            stroke->radius =
                stroke->points.empty() ? std::clamp(size * view.pixelSizeAt(*place), 1e-4F, 100.0F) : stroke->radius;
            if (stroke->points.empty() || (*place - stroke->points.back().value).norm() > stroke->radius / 3) {
                stroke->points.push_back({static_cast<int>(stroke->points.size()), *place});
            }
        }
        return spacing > 0 ? Invocation(PaintPeople{*stroke, action, action == PaintPeople::Action::Add ? spacing : 1})
                           : Invocation(CombHair{*stroke});
    };
    session_->preview(extend(aim.pointer));
    return editDrag(*session_, extend);
}

QString StrokeTool::hover(const Aim& aim) {
    if (!isHeld()) {
        return {};
    }
    pixel_ = aim.pixel();
    redraw_();
    return session_->document().object(heldFor_).find<Hair>()
               ? uiText("Drag over the scalp: comb · Escape: done")
               : uiText("Drag: paint people · Shift+click: place one · Ctrl+drag: erase · Escape: done");
}

bool StrokeTool::fillMenu(QMenu& menu, const Aim& aim) {
    const Frame& frame = session_->frame();
    const PlacedObject* copy = pickCopy(frame, aim.view.rayAt(aim.pixel()));
    const Crowd* crowd = copy ? session_->document().object(copy->id).find<Crowd>() : nullptr;
    if (!crowd) {
        return false;
    }
    const auto isOwn = [id = copy->id](const PlacedObject& other) { return other.id == id; };
    const auto shown = std::ranges::count_if(crowd->places, [](const Vec4& place) { return place.w() <= 0; });
    const auto person =
        std::count_if(frame.copies.data(), copy, isOwn) * shown / std::ranges::count_if(frame.copies, isOwn);
    menu.addAction(uiText("Turn a person into a keyed character"), [this, person, id = copy->id] {
        session_->select({id});
        session_->run(ReleasePerson{static_cast<int>(person)});
    });
    return false;
}

} // namespace inbetween
