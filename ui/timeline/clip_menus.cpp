#include "ui/timeline/clip_menus.h"

#include "core/commands/clips.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

namespace inbetween {
namespace {

QString layerName(const EditorSession& session, ObjectId layer) {
    return layer ? toQt(session.document().object(layer).name) : uiText("Base");
}

QWidget* namingButton(EditorSession& session, const QString& icon, const QString& tip,
                      const std::function<QString()>& name, const std::function<void(QMenu&)>& fill) {
    QToolButton* button = menuButton({}, tip, fill);
    button->setIcon(theme::icon(icon));
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    session.watch(button, Change::History | Change::Clip | Change::Layer, [button, name] {
        button->setText(plainCaption(button->fontMetrics().elidedText(name(), Qt::ElideMiddle, 88)));
    });
    return button;
}

} // namespace

void addClipActions(Workspace& workspace, QWidget& parent) {
    EditorSession& session = workspace.session;
    workspace.askNameFirst("clip.rename", parent, [&session] { return toQt(session.clip().name); });
    workspace.askNameFirst("layer.rename", parent, [&session] { return layerName(session, session.focus().layer); });
}

void addPlaceMenu(QMenu& menu, EditorSession& session) {
    QMenu& others = *menu.addMenu(uiText("Place a clip in this one"));
    for (const Clip& clip : session.document().clips) {
        if (!session.document().clipPlays(clip.id, session.clip().id)) {
            others.addAction(plainCaption(toQt(clip.name)),
                             [&session, id = clip.id] { session.perform(PlaceClip{.id = id}); });
        }
    }
    others.setEnabled(!others.isEmpty());
}

QWidget* makeClipButton(Workspace& workspace) {
    EditorSession& session = workspace.session;
    return namingButton(
        session, "clip", uiText("Clip"), [&session] { return toQt(session.clip().name); },
        [&](QMenu& menu) {
            for (const Clip& clip : session.document().clips) {
                addChoice(menu, toQt(clip.name), clip.id == session.clip().id,
                          [&session, id = clip.id] { session.setClip(id); });
            }
            workspace.actions.fill(menu, {"-", "clip.", "-"});
            addPlaceMenu(menu, session);
        });
}

QWidget* makeLayerButton(Workspace& workspace) {
    EditorSession& session = workspace.session;
    return namingButton(
        session, "layer", uiText("Layer"), [&session] { return layerName(session, session.focus().layer); },
        [&](QMenu& menu) {
            ObjectIds layers = session.clip().layerIds();
            std::ranges::reverse(layers);
            for (const ObjectId layer : layers) {
                addChoice(menu, layerName(session, layer), layer == session.focus().layer,
                          [&session, layer] { session.setLayer(layer); });
            }
            workspace.actions.fill(menu, {"-", "layer."});
        });
}

} // namespace inbetween
