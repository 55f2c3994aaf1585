#include "ui/window/scene_actions.h"

#include "core/commands/looks.h"
#include "core/commands/objects.h"
#include "core/commands/paths.h"
#include "core/commands/transforms.h"
#include "core/evaluate/queries/picking.h"
#include "core/math/affine.h"
#include "ui/viewport/panel/viewport.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/text.h"

#include <QDir>
#include <QFileInfo>

namespace inbetween {

void addSceneActions(Workspace& workspace, Viewport& viewport) {
    EditorSession& session = workspace.session;
    const auto atViewpoint = [&viewport](auto& arguments) {
        const Affine eye = viewport.navigator().viewpoint();
        arguments.position = eye.translation();
        arguments.rotation = decompose(eye).rotation;
    };
    workspace.supply<AddCamera>(atViewpoint);
    workspace.supply<AddFacingPoint>(atViewpoint);
    workspace.supply<AddStudioLights>(
        [&viewport](AddStudioLights& lights) { lights.eye = viewport.view().camera().world.translation(); });
    // When they are repeated, the selection may be another.
    const auto aboutTheMiddle = [](auto& arguments) { arguments.options.centre.reset(); };
    workspace.supply<MoveSelection>(aboutTheMiddle);
    workspace.supply<RotateSelection>(aboutTheMiddle);
    workspace.supply<ScaleSelection>(aboutTheMiddle);

    const auto askForPanorama = [&] {
        askFileToOpen(&viewport, uiText("Light by a panorama"), uiText("Panoramas (*.hdr *.exr);;All files (*)"),
                      [&](const QString& path) { session.run(LightByPanorama{path.toStdString()}); });
    };
    workspace.actions.replace("lighting.panorama", askForPanorama, true);
    workspace.actions.add({"select.all", uiText("Select all"), {}, [&session] {
                               ObjectIds all = hierarchyOrder(session.document());
                               std::erase_if(all, [&](ObjectId id) {
                                   return !session.frame().find(id)->visible || session.document().object(id).locked;
                               });
                               session.select(std::move(all));
                           }});
    workspace.actions.add({"select.none", uiText("Select none"), {}, [&session] { session.select({}); }});
}

bool dropPicture(EditorSession& session, const Viewport& viewport, const QPoint& global, const QString& path) {
    const QString name = QFileInfo(path).fileName();
    if (QDir::match("*.hdr *.exr", name)) {
        session.run(LightByPanorama{path.toStdString()});
        return true;
    }
    const QPoint at = viewport.mapFromGlobal(global);
    const auto met = pickSurface(session.frame(), viewport.view().rayAt(toVec2(at)), [&](const PlacedObject& object) {
        return object.visible && !object.guide && !session.frame().standIns.contains(object.id);
    });
    if (!met || !viewport.isVisible() || !viewport.rect().contains(at) ||
        !QDir::match("*.png *.jpg *.jpeg *.webp *.tga *.bmp", name)) {
        return false;
    }
    session.run(ApplyPicture{path.toStdString(), met->object});
    return true;
}

} // namespace inbetween
