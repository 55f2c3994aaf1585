#include "ui/rig/library_panel.h"

#include "core/base/revision_cache.h"
#include "core/edit/drivers.h"
#include "core/edit/objects.h"
#include "core/edit/values.h"
#include "ui/rig/pose_picture.h"
#include "ui/rig/rig_commands.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QAction>
#include <QApplication>
#include <QLabel>
#include <QListWidget>
#include <QMenu>
#include <QToolButton>

namespace inbetween {
namespace {

class LibraryList : public QListWidget {
public:
    explicit LibraryList(Session& session) : session_(&session) {
        setObjectName("pose library");
        setViewMode(IconMode);
        setMovement(Static);
        setResizeMode(Adjust);
        setIconSize({pictureSide, pictureSide});
        setGridSize({pictureSide + 4 * theme::gap, pictureSide + theme::rowHeight + theme::gap});
        setSelectionMode(NoSelection);
        setFocusPolicy(Qt::NoFocus);
        connect(this, &QListWidget::itemClicked, this, [this](const QListWidgetItem* item) {
            use(Channel(entries_[row(item)]), QApplication::keyboardModifiers().testFlag(Qt::ShiftModifier), false);
        });
        setMinimumHeight(pictureSide + 2 * theme::rowHeight);
        onContextMenu(*this, [this](QMenu& menu) { fillMenu(menu); });
        session.watch(this, Change::History, [this] { refresh(); });
    }

protected:
    void showEvent(QShowEvent*) override { refresh(); }

private:
    static constexpr int pictureSide = 80;

    void refresh() {
        const Document& document = session_->history().document();
        if (!isVisible() || std::exchange(shown_, document.objects.revision()) == document.objects.revision()) {
            return;
        }
        std::vector<Channel> entries;
        std::vector<Revision> revisions;
        for (const auto& [id, object] : document.objects) {
            for (const Feature& feature : object.features) {
                if (feature.settings.as<SavedPose>() || feature.settings.as<SelectionSet>()) {
                    entries.push_back({id, feature.id, "name"});
                    revisions.push_back(feature.settings.revision());
                }
            }
        }
        entries_ = entries;
        if (std::exchange(revisions_, revisions) != revisions) {
            clear();
            std::ranges::for_each(entries_, [&](const Channel& entry) { addEntry(document, entry); });
            pictures_.sweep();
        }
    }

    void addEntry(const Document& document, const Channel& entry) {
        const Settings& settings = document.findFeature(entry)->settings;
        const auto* pose = settings.as<SavedPose>();
        const QIcon icon = pictures_.get(settings.revision(), [&] {
            return pose && rootJointOf(document, entry.object)
                       ? QIcon(
                             posePicture(document, session_->context(), entry.object, poseFrom(*pose), 2 * pictureSide))
                       : theme::icon("select");
        });
        auto* item =
            new QListWidgetItem(icon, toQt(std::get<std::string>(settings.get(*document.findProperty(entry)))), this);
        item->setToolTip(pose ? "Click: take this pose · Shift: mirrored" : "Click: select these · Shift: add them");
    }

    void use(const Channel& entry, bool shift, bool selectedOnly) {
        const Settings settings = session_->document().findFeature(entry)->settings;
        session_->run("Apply pose", [=](Draft& draft) {
            ObjectIds& selection = draft.focus.objects;
            if (const auto* set = settings.as<SelectionSet>()) {
                std::erase_if(selection,
                              [&](ObjectId id) { return !shift || std::ranges::count(set->members, id) > 0; });
                selection.insert(selection.end(), set->members.begin(), set->members.end());
                return;
            }
            PartPoses pose = poseFrom(*settings.as<SavedPose>());
            const Character character(draft.document, draft.context.request(), entry.object);
            pose = shift ? mirroredPose(draft.document, draft.context.request(), character, pose) : pose;
            std::erase_if(
                pose, [&](const auto& part) { return selectedOnly && std::ranges::count(selection, part.first) == 0; });
            applyPoseInPlace(draft.document, draft.context, character, pose);
        });
    }

    void fillMenu(QMenu& menu) {
        const QListWidgetItem* item = itemAt(viewport()->mapFromGlobal(QCursor::pos()));
        if (!item) {
            return;
        }
        const Channel entry = entries_[row(item)];
        if (session_->document().findFeature(entry)->settings.as<SavedPose>()) {
            menu.addAction("Apply mirrored", [this, entry] { use(entry, true, false); });
            menu.addAction("Apply to the selection", [this, entry] { use(entry, false, true); });
        }
        menu.addAction("Rename…", [this, entry, name = item->text()] {
            askText(this, "Rename", name, [this, entry](const QString& text) {
                session_->edit("Rename", [&](Draft& draft) {
                    checkName(text.toStdString());
                    setStored(draft.document, entry, text.toStdString());
                });
            });
        });
        menu.addAction("Delete", [this, entry] {
            session_->edit("Delete from the library",
                           [&](Draft& draft) { removeFeature(draft.document, entry.object, entry.feature); });
        });
    }

    Session* session_;
    Revision shown_ = Revision::None;
    std::vector<Channel> entries_; ///< Each one's name.
    std::vector<Revision> revisions_;
    RevisionCache<QIcon> pictures_;
};

} // namespace

QWidget* makeLibraryPanel(Workspace& workspace) {
    Session& session = workspace.session;
    auto* list = new LibraryList(session);
    const auto offer = [&](const QString& id, const QString& label, const QString& suggestion,
                           const std::function<bool()>& enabled,
                           const std::function<void(Draft&, const std::string&)>& keep) {
        const auto ask = [=, &workspace] {
            askText(list->window(), label, suggestion, [=, &workspace](const QString& name) {
                workspace.session.edit(label, [&](Draft& draft) {
                    checkName(name.toStdString());
                    keep(draft, name.toStdString());
                });
                if (!list->isVisible()) {
                    workspace.commands.action("panel.poses")->trigger();
                }
            });
        };
        workspace.commands.add({id, label + "…", {}, ask, enabled});
        workspace.commands.action(id)->setIconText(label.section(' ', 0, 1));
    };
    offer(
        "library.pose", "Save pose", "Pose", [&session] { return isCharacterSelected(session); },
        [](Draft& draft, const std::string& name) {
            const Character character = characterOf(draft);
            addFeature(draft.document, character.joints.front(),
                       savedPose(name, poseOf(draft.document, draft.context.request(), character.posedParts())));
        });
    offer(
        "library.set", "Save selection set", "Set", [&session] { return !session.selection().empty(); },
        [](Draft& draft, const std::string& name) {
            const ObjectId root = rootJointOf(draft.document, draft.focus.objects.back());
            addFeature(draft.document, root ? root : Document::scene,
                       SelectionSet{name, ObjectList(draft.focus.objects)});
        });
    return inColumn({inRow({workspace.commands.button("library.pose", true),
                            workspace.commands.button("library.set", true), nullptr},
                           theme::gap),
                     list});
}

} // namespace inbetween
