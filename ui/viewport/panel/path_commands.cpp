#include "ui/viewport/panel/path_commands.h"

#include "core/base/error.h"
#include "core/document/hierarchy.h"
#include "core/edit/objects.h"
#include "core/edit/paths/following.h"
#include "core/edit/paths/paths.h"
#include "core/edit/values.h"
#include "core/evaluate/values.h"
#include "core/features/framework/catalogue.h"
#include "core/math/affine.h"
#include "ui/editing/live_dialog.h"

namespace inbetween {
namespace {

const Path* activePath(const Session& session) {
    return session.active() ? session.document().object(session.active()).find<Path>() : nullptr;
}

bool hasActivePoints(const Session& session) {
    return activePath(session) && activePath(session)->hasPoints();
}

/// Its walls are the selection, or else everything.
template <class T>
Pen::Maker floorMaker() {
    return [](Draft& draft, const Vec3& point, ObjectId) {
        const auto isWall = [&](ObjectId id) {
            return !tracerOf(draft.document.object(id)) || draft.document.object(id).find<Path>();
        };
        const bool chosen = std::ranges::any_of(draft.focus.objects, isWall);
        T settings{floorOf(draft.document, draft.context, chosen ? draft.focus.objects : hierarchyOrder(draft.document),
                           point.y())};
        // Rounding would keep a path beside walls out of doorways.
        settings.rounding = std::is_same_v<T, OffsetPath> ? 0 : settings.rounding;
        return addPath(draft.document, Settings::of(settings));
    };
}

/// The route is the mesh's child, so that its ends go where the mesh goes.
Pen::Maker surfaceMaker(SurfaceWay way) {
    return [way](Draft& draft, const Vec3&, ObjectId mesh) {
        if (!mesh) {
            throw Error("Click on a mesh.");
        }
        const ObjectId route = addPath(draft.document, Settings::of(SurfaceRoute{.mesh = mesh, .way = way}));
        draft.document.update(route, [mesh](Object& object) { object.parent = mesh; });
        return route;
    };
}

void addDrawingCommands(Workspace& workspace, Pen& pen, Viewport& working) {
    const auto offer = [&](const QString& id, const QString& label, const QString& icon, const QString& hint,
                           std::size_t count, const Pen::Maker& make) {
        workspace.commands.add({id, label, icon, [=, &pen, &working] {
                                    working.setFocus();
                                    pen.pickUp(hint, count, make);
                                }});
    };
    const auto blank = [](PathType type) -> Pen::Maker {
        return [type](Draft& draft, const Vec3&, ObjectId) {
            return addPath(draft.document, Settings::of(Path{.type = type}));
        };
    };
    offer("add.path.draw", "Draw path", "pen", "Click points, or drag to sketch. Enter finishes.", 0,
          blank(PathType::Centripetal));
    offer("add.path.walls", "Draw walls", "walls", "Click each corner, and then the first again.", 0,
          blank(PathType::Linear));
    for (const auto& [name, type] :
         {std::pair<QString, PathType>("circle", PathType::Circle), {"ellipse", PathType::Ellipse}}) {
        workspace.addEdit("add.path." + name, "Add " + name, name, {}, [path = Path{.type = type}](Draft& draft) {
            draft.focus.objects = {addPath(draft.document, Settings::of(path))};
        });
    }
    offer("add.plan.offset", "Path beside walls", {}, "Click the floor near the wall to follow", 1,
          floorMaker<OffsetPath>());
    offer("add.plan.skeleton", "Route between walls", {}, "Click the floor at the start, and then at the end", 2,
          floorMaker<SkeletonRoute>());
    offer("add.plan.edges", "Route along a mesh's edges", {}, "Click the mesh at the start, and then at the end", 2,
          surfaceMaker(SurfaceWay::AlongEdges));
    offer("add.plan.section", "Route straight over a mesh", {}, "Click the mesh at the start, and then at the end", 2,
          surfaceMaker(SurfaceWay::PlaneSection));
    workspace.commands.add(
        {"pen.toggle",
         "Draw path",
         "pen",
         [&pen, &workspace] { pen.isHeld() ? pen.putAway() : workspace.commands.action("add.path.draw")->trigger(); },
         {},
         [&pen] { return pen.isHeld(); }});

    const Session& session = workspace.session;
    workspace.commands.add(
        {"path.extend",
         "Draw more points",
         {},
         [&] {
             working.setFocus();
             pen.extend(session.active());
         },
         [&session] { return session.active() && takesPoints(session.document().object(session.active())); }});
    workspace.addPreparedEdit("path.fromView", "Add path point from this view", "camera", {}, [&]() -> Edit {
        return [eye = working.navigator().viewpoint(),
                drawn = hasActivePoints(session) ? session.active() : ObjectId()](Draft& draft) {
            const ObjectId path = drawn ? drawn : addPath(draft.document, Settings::of(Path()));
            setFacing(draft.document, draft.context,
                      appendPoint(draft.document, draft.context, path, eye.translation()), decompose(eye).rotation);
            draft.focus.objects = {path};
        };
    });
}

void addShapingCommands(Workspace& workspace, QWidget& parent) {
    Session& session = workspace.session;
    const auto drawn = [&session] { return hasActivePoints(session); };
    workspace.addEdit("path.close", "Close or open", {}, drawn, [](Draft& draft) {
        const ObjectId path = draft.focus.objects.back();
        const Channel closed{path, draft.document.object(path).featureOf<Path>()->id, "closed"};
        setNumbers(draft.document, draft.context, closed,
                   Numbers<bool>::read(numbersAt(draft.document, draft.context.request(), closed)[0] < 0.5F, 0));
    });
    workspace.addEdit(
        "path.reverse", "Reverse direction", {},
        [&session] { return session.active() && takesPoints(session.document().object(session.active())); },
        [](Draft& draft) { reversePath(draft.document, draft.focus.objects.back()); });
    for (const auto& [id, label, method] :
         {std::tuple<QString, QString, Smoothing>("average", "Smooth by averaging", Smoothing::Average),
          {"cubic", "Smooth by cubic fit", Smoothing::CubicFit},
          {"convolution", "Smooth by convolution", Smoothing::Convolution}}) {
        const auto ask = [&parent, &session, title = label, kind = method] {
            askWithPreview(&parent, session, title,
                           {{kind == Smoothing::Convolution ? "Width in points" : "Passes", {"", 0, 0.1, 1, 200}, 1}},
                           [kind](std::span<const double> values) -> Edit {
                               return [kind, amount = static_cast<int>(values[0])](Draft& draft) {
                                   smoothPath(draft.document, draft.context, draft.focus.objects.back(),
                                              draft.focus.points, kind, amount);
                               };
                           });
        };
        workspace.commands.add({"smoothPath." + id, label + "…", {}, ask, drawn});
    }

    const auto anyPoint = [&session] { return !session.focus().points.empty(); };
    const auto pathPoints = [=] { return drawn() && anyPoint(); };
    workspace.addEdit(
        "point.reset", "Reset points", {},
        [=, &session] { return anyPoint() && session.focus().points.front().property == offsetsKey; },
        [](Draft& draft) {
            for (const Channel& point : draft.focus.points) {
                setNumbers(draft.document, draft.context, point, Vec4::Zero());
            }
        });
    workspace.addEdit("point.setFacing", "Set facing", {}, pathPoints, [](Draft& draft) {
        for (const Channel& point : draft.focus.points) {
            setFacing(draft.document, draft.context, point);
        }
    });
    workspace.addEdit("point.clearFacing", "Clear facing", {}, pathPoints,
                      [](Draft& draft) { clearElements(draft.document, draft.focus.points, "turns"); });
    workspace.addEdit(
        "point.resetHandles", "Reset handles", {},
        [=, &session] { return pathPoints() && activePath(session)->hasHandlesOut(); },
        [](Draft& draft) {
            clearElements(draft.document, draft.focus.points, "handlesIn");
            clearElements(draft.document, draft.focus.points, "handlesOut");
        });
    workspace.addEdit(
        "edit.delete", "Delete points", {},
        [=, &session] { return anyPoint() && session.mode().subject == Subject::Objects; },
        [](Draft& draft) {
            if (!tracerOf(draft.document.object(draft.focus.objects.back()))) {
                throw Error("A deformer's points cannot be deleted. Reset points puts them back at rest.");
            }
            deletePoints(draft.document, std::exchange(draft.focus.points, {}));
            draft.choose({});
        });
}

/// The last selected path, or else the newest one that is not under the selection; and the rest of the selection.
std::pair<ObjectId, ObjectIds> pathAndRiders(const Session& session) {
    const Document& document = session.document();
    ObjectIds riders = session.selection();
    std::erase_if(riders, [&](ObjectId id) { return !isSpatial(document.object(id).kind); });
    ObjectIds paths = riders;
    std::erase_if(paths, [&](ObjectId id) { return document.object(id).kind != ObjectKind::Path; });
    if (paths.empty() && !riders.empty()) {
        paths = session.index().ofKind(ObjectKind::Path);
    }
    const ObjectId path = paths.empty() ? ObjectId() : paths.back();
    std::erase(riders, path);
    return {path, riders};
}

void addFollowingCommands(Workspace& workspace) {
    Session& session = workspace.session;
    const auto attach = [&session] {
        const auto [path, riders] = pathAndRiders(session);
        const bool losesKeys = std::ranges::any_of(riders, [&](ObjectId id) {
            return !session.document().object(id).find<FollowPath>() &&
                   session.clip().base.find(transformChannel(id, "position"));
        });
        const auto edit = [way = path, objects = riders](Draft& draft) {
            attachToPath(draft.document, draft.context, objects, way);
            draft.focus.objects = objects;
            draft.choose({});
        };
        if (session.edit("Attach to path", edit) && losesKeys) {
            emit session.noticed("The path has replaced the keys of position and rotation. Undo brings them back.");
        }
    };
    workspace.commands.add({"follow.attach", "Attach to path", "path", attach, [&session] {
                                const auto [path, riders] = pathAndRiders(session);
                                return path && !riders.empty();
                            }});
    workspace.addEdit(
        "follow.roll", "Roll like a wheel", {}, [&session] { return session.activeIsSpatial(); },
        [](Draft& draft) {
            for (const ObjectId wheel : draft.focus.objects) {
                rollByDistance(draft.document, draft.context, wheel);
            }
        });
    workspace.addEdit(
        "follow.fromMotion", "Turn motion into a path", {}, [&session] { return session.activeIsSpatial(); },
        [](Draft& draft) {
            motionToPath(draft.document, draft.context, draft.focus.objects.back());
            draft.choose({});
        });
}

} // namespace

void addPathCommands(Workspace& workspace, Pen& pen, Viewport& working) {
    addDrawingCommands(workspace, pen, working);
    addShapingCommands(workspace, working);
    addFollowingCommands(workspace);
}

} // namespace inbetween
