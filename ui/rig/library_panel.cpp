#include "ui/rig/library_panel.h"

#include "core/base/revision_cache.h"
#include "core/commands/characters/rig.h"
#include "core/edit/rig/poses.h"
#include "ui/rig/pose_picture.h"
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
    explicit LibraryList(EditorSession& session) : session_(&session) {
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
        item->setToolTip(pose ? uiText("Click: take this pose · Shift: mirrored")
                              : uiText("Click: select these · Shift: add them"));
    }

    void use(const Channel& entry, bool shift, bool selectedOnly) {
        session_->run(UseLibraryEntry{{entry}, shift, selectedOnly});
    }

    void fillMenu(QMenu& menu) {
        const QListWidgetItem* item = itemAt(viewport()->mapFromGlobal(QCursor::pos()));
        if (!item) {
            return;
        }
        const Channel entry = entries_[row(item)];
        if (session_->document().findFeature(entry)->settings.as<SavedPose>()) {
            menu.addAction(uiText("Apply mirrored"), [this, entry] { use(entry, true, false); });
            menu.addAction(uiText("Apply to the selection"), [this, entry] { use(entry, false, true); });
        }
        menu.addAction(uiText("Rename…"), [this, entry, name = item->text()] {
            askText(this, uiText("Rename"), name, [this, entry](const QString& text) {
                session_->perform(ChangeLibraryEntry{{entry}, text.toStdString()});
            });
        });
        menu.addAction(uiText("Delete"), [this, entry] {
            session_->perform(
                {ChangeLibraryEntry{.entry = {entry}, .deletes = true}, translate("Delete from the library")});
        });
    }

    EditorSession* session_;
    Revision shown_ = Revision::None;
    std::vector<Channel> entries_; ///< Each one's name.
    std::vector<Revision> revisions_;
    RevisionCache<QIcon> pictures_;
};

} // namespace

QWidget* makeLibraryPanel(Workspace& workspace) {
    EditorSession& session = workspace.session;
    auto* list = new LibraryList(session);
    const auto showPanel = [list, &workspace](const Draft&) {
        list->isVisible() ? void() : workspace.actions.action("panel.poses")->trigger();
    };
    workspace.askNameFirst("library.pose", *list, [] { return QString("Pose"); }, showPanel);
    workspace.askNameFirst("library.set", *list, [] { return QString("Set"); }, showPanel);
    workspace.actions.action("library.pose")->setIconText(uiText("Save pose"));
    workspace.actions.action("library.set")->setIconText(uiText("Save selection"));
    return inColumn(
        {inRow({workspace.actions.button("library.pose", true), workspace.actions.button("library.set", true), nullptr},
               theme::gap),
         list});
}

} // namespace inbetween
