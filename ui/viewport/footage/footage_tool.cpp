#include "ui/viewport/footage/footage_tool.h"

#include "core/commands/footage/plates.h"
#include "core/commands/footage/tracking.h"
#include "core/evaluate/queries/picking.h"
#include "ui/editing/edit_drag.h"
#include "ui/viewport/view/glyphs.h"
#include "ui/viewport/view/scene_drawing.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/drag_area.h"

#include <QApplication>

namespace inbetween {
namespace {

/// On a stand-in, or else on the floor.
std::optional<Vec3> surfaceUnder(const Frame& frame, const View& view, const Vec2& pixel) {
    const auto met = pickSurface(frame, view.rayAt(pixel), [&](const PlacedObject& object) {
        return object.visible && frame.standIns.contains(object.id);
    });
    return met ? view.rayAt(pixel).at(met->distance) : view.onPlane(pixel, Vec3::Zero(), Vec3::UnitY());
}

} // namespace

void FootageTool::take(Task task) {
    task_ = task;
    picked_.clear();
    toCaster_.reset();
    pointer_.reset();
    onChange();
    redraw_();
}

QString FootageTool::advice() const {
    switch (task_) {
    case Task::EditTracks:
        return uiText("Click a corner: add a track · Click a track or drag a box: delete · Then solve again");
    case Task::Mask:
        return uiText("Drag a box over what solving is to ignore · Then solve again");
    case Task::Floor:
        return uiText("Click three green points on the floor, far apart");
    case Task::Scale:
        return uiText("Click two green points whose distance you know");
    case Task::FlatEdges:
    case Task::UprightEdges:
        return uiText(
            "Drag each pair of lines along parallel edges, at right angles to the other pair · Drag the origin");
    case Task::Sun:
        return toCaster_ ? uiText("Click the ground straight under what casts the shadow")
                         : uiText("Drag from the tip of a shadow to the point that casts it");
    default:
        return {};
    }
}

Vectors FootageTool::edgesOf(const PlateView& plate) const {
    return MatchCamera::pointsOf(workspace_->session.document().object(plate.camera().id), task_ == Task::UprightEdges);
}

void FootageTool::drawEdges(Strokes& overlay, const PlateView& plate) const {
    const Vectors edges = edgesOf(plate);
    const auto pixelOf = [&](std::size_t index) { return plate.pixelOf(edges[index].value.head<2>()); };
    for (std::size_t first = 0; first + 1 < edges.size(); first += 2) {
        const std::size_t second = task_ == Task::UprightEdges ? 1 : 2;
        const QColor colour = theme::axes.at(first < 4 ? 0 : second);
        const Vec2 along = pixelOf(first + 1) - pixelOf(first);
        overlay.push_back(
            line(onScreen(pixelOf(first) - along), onScreen(pixelOf(first + 1) + along), inkOf(colour, 0.35F), 1));
        overlay.push_back(line(onScreen(pixelOf(first)), onScreen(pixelOf(first + 1)), inkOf(colour), 2));
        addDot(overlay, pixelOf(first), colour, 10);
        addDot(overlay, pixelOf(first + 1), colour, 10);
    }
    addDot(overlay, pixelOf(edges.size() - 1), theme::selection, 12);
}

void FootageTool::draw(Strokes& overlay, const View& view) const {
    const EditorSession& session = workspace_->session;
    const bool shows = task_ != Task::None || (view.camera().id && session.active() == view.camera().id);
    const std::optional<PlateView> plate = shows ? PlateView::of(session, view) : std::nullopt;
    if (!plate) {
        return;
    }
    if (task_ != Task::EditTracks && task_ != Task::Mask && task_ != Task::Sun) {
        plate->drawFloor(overlay);
    }
    matches() ? drawEdges(overlay, *plate) : plate->drawTracks(overlay);
    for (const Element& point : picked_) {
        addDot(overlay, view, point.value, theme::selection, 11);
    }
    if (const std::optional<Vec2> tip = pointer_ ? view.project(picked_.at(0).value) : std::nullopt) {
        overlay.push_back(line(onScreen(*tip), onScreen(*pointer_), inkOf(theme::selection), 2));
    }
    if (box_) {
        addRectangle(overlay, toVec2(box_->topLeft()), toVec2(box_->bottomRight()), inkOf(theme::warning));
    }
}

void FootageTool::finishWith(Invocation invocation) {
    take(Task::None);
    workspace_->session.run(std::move(invocation));
}

Drag FootageTool::dragBox(const PlateView& plate) {
    return boxDrag(box_, redraw_, [this, plate](const QRectF& box, const Pointer& pointer) {
        using enum ChangeTracks::Action;
        EditorSession& session = workspace_->session;
        if (pointer.moved) {
            session.run(ChangeTracks{task_ == Task::Mask ? Mask : Delete, plate.placeAt(toVec2(box.topLeft())),
                                     plate.placeAt(toVec2(box.bottomRight()))});
        } else if (const auto seen = plate.sightingAt(toVec2(pointer.at), false); seen && task_ == Task::EditTracks) {
            const Vec3 reach(1e-4F, 1e-4F, 0);
            session.run(ChangeTracks{Delete, onScreen(seen->place) - reach, onScreen(seen->place) + reach});
        } else if (task_ == Task::EditTracks) {
            session.run(ChangeTracks{Add, plate.placeAt(toVec2(pointer.at))});
        }
    });
}

void FootageTool::pickPoint(const PlateView& plate, const Vec2& pixel) {
    const std::optional<Tracking::Sighting> seen = plate.sightingAt(pixel, true);
    if (!seen) {
        return;
    }
    picked_.push_back({static_cast<int>(picked_.size()), plate.pointOf(*seen)});
    redraw_();
    if (task_ == Task::Floor && picked_.size() == 3) {
        finishWith(SetTrackedFloor{picked_});
    } else if (task_ == Task::Scale && picked_.size() == 2) {
        const Vectors ends = picked_;
        take(Task::None);
        askText(QApplication::activeWindow(), uiText("Their distance in metres"),
                shortNumber((ends[0].value - ends[1].value).norm(), 2),
                [ends, &session = workspace_->session](const QString& text) {
                    const std::optional<double> distance = Pointer{.typed = text}.amount();
                    if (distance && *distance > 0) {
                        session.run(SetTrackedScale{ends, static_cast<float>(*distance)});
                    } else {
                        emit session.refused(uiText("%1 is not a number.", inQuotes(text.toStdString())));
                    }
                });
    }
}

std::optional<Drag> FootageTool::dragEdge(const PlateView& plate, const Vec2& pixel) {
    const Vectors edges = edgesOf(plate);
    const auto gapOf = [&](const Element& end) { return (plate.pixelOf(end.value.head<2>()) - pixel).norm(); };
    const Element held = std::ranges::min(edges, {}, gapOf);
    if (gapOf(held) > 12) {
        return Drag();
    }
    const float height = plate.camera().world.translation().y();
    MatchCamera match{edges, task_ == Task::UprightEdges, height > 0.01F ? height : MatchCamera().height, true};
    return editDrag(workspace_->session, [=](const Pointer& now) mutable {
        match.points[held.id].value = held.value + plate.placeAt(toVec2(now.steady)) - plate.placeAt(pixel);
        return match;
    });
}

std::optional<Drag> FootageTool::dragShadow(const Aim& aim) {
    const std::optional<Vec3> ground = surfaceUnder(workspace_->session.frame(), aim.view, aim.pixel());
    if (ground && toCaster_) {
        const Vec3 level(toCaster_->direction.x(), 0, toCaster_->direction.z());
        finishWith(SunFromShadow{picked_.at(0).value,
                                 toCaster_->at((*ground - toCaster_->origin).dot(level) / level.squaredNorm())});
        return Drag();
    }
    if (!ground) {
        return Drag();
    }
    picked_ = {{0, *ground}};
    const auto finish = [this, tip = *ground, view = aim.view](const Pointer& now) {
        const Ray ray = view.rayAt(toVec2(now.at));
        const auto met = pickSurface(workspace_->session.frame(), ray,
                                     [](const PlacedObject& own) { return own.visible && !isFloor(own); });
        if (!now.moved) {
            take(Task::Sun);
        } else if (met) {
            finishWith(SunFromShadow{tip, ray.at(met->distance)});
        } else { // A picture does not show how far the caster is.
            toCaster_ = ray;
            onChange();
        }
    };
    return Drag{[this](const Pointer& now) {
                    pointer_ = toVec2(now.at);
                    redraw_();
                },
                finish, [this] { take(Task::Sun); }};
}

std::optional<Drag> FootageTool::press(const Aim& aim) {
    const std::optional<PlateView> plate =
        task_ == Task::None ? std::nullopt : PlateView::of(workspace_->session, aim.view);
    if (!plate) {
        return std::nullopt;
    }
    workspace_->session.select({plate->camera().id});
    if (task_ == Task::Floor || task_ == Task::Scale) {
        return Drag{.finish = [this, own = *plate](const Pointer& now) { pickPoint(own, toVec2(now.at)); }};
    }
    if (task_ == Task::Sun) {
        return dragShadow(aim);
    }
    return matches() ? dragEdge(*plate, aim.pixel()) : dragBox(*plate);
}

QString FootageTool::hover(const Aim&) {
    return advice();
}

} // namespace inbetween
