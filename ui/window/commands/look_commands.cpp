#include "ui/window/commands/look_commands.h"

#include "core/base/files.h"
#include "core/document/hierarchy.h"
#include "core/edit/scene/looks.h"
#include "core/evaluate/queries/picking.h"
#include "core/image/image_files.h"
#include "ui/viewport/panel/viewport.h"
#include "ui/widgets/dialogs.h"

#include <QDir>
#include <QFileInfo>

#include <algorithm>

namespace inbetween {
namespace {

void usePanorama(Session& session, const QString& path) {
    session.run("Light by a panorama",
                [path](Draft& draft) { applyPanorama(draft.document, readPicture(path.toStdString())); });
}

/// Round the selected meshes; or else round all but flat ones, such as the ground.
Box subjectOf(const Session& session) {
    const ObjectIds chosen = withDescendants(session.document(), session.selection());
    Box selected;
    Box solid;
    for (const PlacedObject& object : session.frame().objects) {
        if (object.mesh && object.visible) {
            selected.extend(std::ranges::count(chosen, object.id) > 0 ? worldBounds(object) : Box());
            solid.extend(object.bounds.volume() > 0 ? worldBounds(object) : Box());
        }
    }
    const Box any = solid.isEmpty() ? Box(Vec3::Constant(-0.5F), Vec3::Constant(0.5F)) : solid;
    return selected.isEmpty() ? any : selected;
}

} // namespace

void addLookCommands(Workspace& workspace, Viewport& viewport) {
    Session& session = workspace.session;
    workspace.addPreparedEdit("lighting.studio", "Add studio lights", "light", {}, [&]() -> Edit {
        const PlacedCamera* camera = session.frame().activeCamera();
        const Vec3 eye = (camera ? *camera : viewport.view().camera()).world.translation();
        return [eye, subject = subjectOf(session)](Draft& draft) {
            draft.focus.objects = {addStudioLights(draft.document, subject, eye)};
        };
    });
    workspace.commands.add({"lighting.panorama", "Light by a panorama…", {}, [&] {
                                askFileToOpen(&viewport, "Light by a panorama",
                                              "Panoramas (*.hdr *.exr);;All files (*)",
                                              [&](const QString& path) { usePanorama(session, path); });
                            }});
}

bool dropPicture(Session& session, const Viewport& viewport, const QPoint& global, const QString& path) {
    const QString name = QFileInfo(path).fileName();
    if (QDir::match("*.hdr *.exr", name)) {
        usePanorama(session, path);
        return true;
    }
    const QPoint at = viewport.mapFromGlobal(global);
    const auto met = pickSurface(session.frame(), viewport.view().rayAt(toVec2(at)),
                                 [](const PlacedObject& object) { return object.visible && !object.guide; });
    if (!met || !viewport.isVisible() || !viewport.rect().contains(at) ||
        !QDir::match("*.png *.jpg *.jpeg *.webp *.tga *.bmp", name)) {
        return false;
    }
    session.run("Apply a picture", [path, object = met->object](Draft& draft) {
        applyPicture(draft.document, object, readPicture(path.toStdString()));
        draft.focus.objects = {object};
    });
    return true;
}

} // namespace inbetween
