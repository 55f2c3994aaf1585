#include "ui/timeline/clip_menus.h"

#include "core/edit/objects.h"
#include "core/edit/scene/clips.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

namespace inbetween {
namespace {

QString layerName(const Session& session, ObjectId layer) {
    return layer ? toQt(session.document().object(layer).name) : "Base";
}

QWidget* namingButton(Session& session, const QString& icon, const QString& tip, const std::function<QString()>& name,
                      const std::function<void(QMenu&)>& fill) {
    QToolButton* button = menuButton({}, tip, fill);
    button->setIcon(theme::icon(icon));
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    session.watch(button, Change::History | Change::Clip | Change::Layer, [button, name] {
        button->setText(plainCaption(button->fontMetrics().elidedText(name(), Qt::ElideMiddle, 88)));
    });
    return button;
}

} // namespace

void addClipCommands(Workspace& workspace, QWidget& parent) {
    Session& session = workspace.session;
    workspace.addEdit("clip.new", "New clip", {}, {}, [](Draft& draft) {
        draft.focus = {.objects = draft.focus.objects, .clip = addClip(draft.document, draft.focus.clip)};
    });
    workspace.addEdit("clip.duplicate", "Duplicate clip", {}, {}, [](Draft& draft) {
        draft.focus = {.objects = draft.focus.objects, .clip = duplicateClip(draft.document, draft.focus.clip)};
    });
    workspace.commands.add(
        {"clip.rename", "Rename clip…", {}, [&] {
             askText(&parent, "Rename clip", toQt(session.clip().name), [&session](const QString& name) {
                 session.edit("Rename clip",
                              [&](Draft& draft) { renameClip(draft.document, draft.focus.clip, name.toStdString()); });
             });
         }});
    workspace.addEdit(
        "clip.delete", "Delete clip", {}, [&session] { return session.document().clips.size() > 1; },
        [](Draft& draft) { deleteClip(draft.document, draft.focus.clip); });

    for (const auto& [name, mode] :
         {std::pair<QString, LayerMode>("additive", LayerMode::Additive), {"override", LayerMode::Override}}) {
        workspace.addEdit("layer." + name, "New " + name + " layer", {}, {}, [wanted = mode](Draft& draft) {
            draft.focus.layer = addLayer(draft.document, draft.focus.clip, wanted);
            draft.choose({});
        });
    }
    const auto onLayer = [&session] { return static_cast<bool>(session.focus().layer); };
    workspace.commands.add({"layer.rename",
                            "Rename layer…",
                            {},
                            [&] {
                                askText(&parent, "Rename layer", layerName(session, session.focus().layer),
                                        [&session](const QString& name) {
                                            session.edit("Rename layer", [&](Draft& draft) {
                                                renameObject(draft.document, draft.focus.layer, name.toStdString());
                                            });
                                        });
                            },
                            onLayer});
    workspace.addEdit("layer.delete", "Delete layer", {}, onLayer,
                      [](Draft& draft) { deleteLayer(draft.document, draft.focus.clip, draft.focus.layer); });
}

void addPlaceMenu(QMenu& menu, Session& session) {
    QMenu& others = *menu.addMenu("Place a clip in this one");
    for (const Clip& clip : session.document().clips) {
        if (!session.document().clipPlays(clip.id, session.clip().id)) {
            others.addAction(plainCaption(toQt(clip.name)), [&session, id = clip.id] {
                session.edit("Place clip", [id](Draft& draft) { appendStrip(draft.document, draft.focus.clip, id); });
            });
        }
    }
    others.setEnabled(!others.isEmpty());
}

QWidget* makeClipButton(Workspace& workspace) {
    Session& session = workspace.session;
    return namingButton(
        session, "clip", "Clip", [&session] { return toQt(session.clip().name); },
        [&](QMenu& menu) {
            for (const Clip& clip : session.document().clips) {
                addChoice(menu, toQt(clip.name), clip.id == session.clip().id,
                          [&session, id = clip.id] { session.setClip(id); });
            }
            workspace.commands.fill(menu, {"-", "clip.", "-"});
            addPlaceMenu(menu, session);
        });
}

QWidget* makeLayerButton(Workspace& workspace) {
    Session& session = workspace.session;
    return namingButton(
        session, "layer", "Layer", [&session] { return layerName(session, session.focus().layer); },
        [&](QMenu& menu) {
            ObjectIds layers = session.clip().layerIds();
            std::ranges::reverse(layers);
            for (const ObjectId layer : layers) {
                addChoice(menu, layerName(session, layer), layer == session.focus().layer,
                          [&session, layer] { session.setLayer(layer); });
            }
            workspace.commands.fill(menu, {"-", "layer."});
        });
}

} // namespace inbetween
