#include "ui/timeline/clip_menus.h"

#include "core/commands/dynamics/triggers.h"
#include "core/commands/shots/strips.h"
#include "core/edit/shots/performer.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QCursor>

namespace inbetween {
namespace {

QString layerName(const EditorSession& session, ObjectId layer) {
    return layer ? toQt(session.document().object(layer).name) : uiText("Base");
}

/// Each link's clips are in a submenu, except those of `favoured`.
void listClips(QMenu& menu, const Document& document, ObjectId favoured,
               const std::function<void(QMenu&, const Clip&, const QString& name)>& add) {
    for (const Clip& clip : document.clips) {
        if (const ObjectId link = document.linkOf(clip.id); !link || link == favoured) {
            add(menu, clip, toQt(clip.name));
        }
    }
    for (const auto& [root, link] : document.links) {
        if (root != favoured && !link.record->clips.empty()) {
            QMenu& own = *menu.addMenu(theme::icon("link"), plainCaption(toQt(document.object(root).name)));
            for (const auto& [id, use] : link.record->clips) {
                add(own, document.clip(id), toQt(use.sourceName));
            }
        }
    }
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
    const auto askForClip = [&session, &parent] {
        auto* menu = new QMenu(&parent);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        listClips(*menu, session.document(), {}, [&](QMenu& list, const Clip& clip, const QString& name) {
            list.addAction(plainCaption(name), [&session, id = clip.id] { session.run(PlayOnTrigger{.id = id}); })
                ->setEnabled(!session.document().clipPlays(clip.id, session.clip().id));
        });
        menu->popup(QCursor::pos());
    };
    workspace.actions.replace("triggered.clip", askForClip, true);
}

void addPlaceMenu(QMenu& menu, EditorSession& session, ObjectId performer) {
    const Document& document = session.document();
    QMenu& others = *menu.addMenu(uiText("Place a clip in this one"));
    const ObjectId link = document.linkOf(performer ? performer : performerOf(document, session.active()));
    listClips(others, document, link, [&](QMenu& list, const Clip& clip, const QString& name) {
        if (!document.clipPlays(clip.id, session.clip().id)) {
            list.addAction(plainCaption(name), [&session, performer, id = clip.id] {
                session.run(PlaceClip{.performer = performer, .id = id});
            });
        }
    });
    others.setEnabled(!others.isEmpty());
}

QWidget* makeClipButton(Workspace& workspace) {
    EditorSession& session = workspace.session;
    return namingButton(
        session, "clip", uiText("Clip"), [&session] { return toQt(session.clip().name); },
        [&](QMenu& menu) {
            listClips(menu, session.document(), {}, [&](QMenu& list, const Clip& clip, const QString& name) {
                addChoice(list, name, clip.id == session.clip().id, [&session, id = clip.id] { session.setClip(id); });
            });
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
            workspace.actions.fill(menu, {"-", "layer.", "-", "panel.layers"});
        });
}

} // namespace inbetween
