#include "ui/rig/user_library.h"

#include "core/base/files.h"
#include "core/commands/characters/character_selection.h"
#include "core/commands/characters/rig.h"
#include "core/document/working_state.h"
#include "core/edit/characters/library.h"
#include "core/edit/objects.h"
#include "core/io/scene_files.h"
#include "ui/editing/edit_drag.h"
#include "ui/rig/pose_picture.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/row_area.h"

#include <QDesktopServices>
#include <QDir>
#include <QFileSystemWatcher>
#include <QMenu>
#include <QScrollArea>
#include <QStandardPaths>
#include <QUrl>

namespace inbetween {
namespace {

constexpr int entrySide = 88;
constexpr const char* clipMark = ".clip"; ///< It ends the name of an entry that is a clip, before the extension.

struct LibraryItem {
    QString stem; ///< Its path without the extension.
    QPixmap picture;

    bool isClip() const { return stem.endsWith(clipMark); }
    QString name() const {
        const QString own = QFileInfo(stem).fileName();
        return QUrl::fromPercentEncoding(own.chopped(isClip() ? QString(clipMark).size() : 0).toUtf8());
    }
};

/// No entry is ever replaced: a name that is taken gets a number.
QString freeStem(const QString& name, bool isClip) {
    checkName(name.toStdString());
    for (int number = 1;; ++number) {
        QString own = number > 1 ? QString("%1 %2").arg(name, QString::number(number)) : name;
        own.replace('%', "%25").replace('/', "%2F").replace('.', "%2E");
        if (QString stem = libraryFolder() + '/' + own + (isClip ? clipMark : ""); !QFileInfo::exists(stem + ".inb")) {
            return stem;
        }
    }
}

class LibraryGrid : public DragArea {
public:
    explicit LibraryGrid(EditorSession& session) : session_(&session) {
        setObjectName("library");
        connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, [this] { reload(); });
    }

    bool mirrors = false;
    bool selectedOnly = false;

    void keep(const QString& name, bool isClip) {
        const Draft state = session_->state();
        auto* job = new Job(this, [this, state, name, isClip](Progress& progress) -> std::function<void()> {
            const Character character = characterOf(state);
            EditContext context = state.context;
            context.progress = ProgressSpan(progress);
            const FrameRange range = state.clip().range;
            const Document entry =
                libraryEntryOf(state.document, context, character, isClip ? std::optional(range) : std::nullopt);
            const Request shown =
                isClip ? context.request().at(state.timeOf((3 * range.first + range.last) / 4.0)) : context.request();
            QDir().mkpath(libraryFolder());
            const QString stem = freeStem(name, isClip);
            saveProject({entry}, (stem + ".inb").toStdString());
            characterPicture(isClip ? withKeysAlone(state.document) : state.document, shown, character, 2 * entrySide)
                .save(stem + ".png");
            return [this] { reload(); };
        });
        connect(job, &Job::failed, session_, &EditorSession::refused);
        emit session_->began(job, uiText("Saving %1 to the library", name));
    }

    void search(const QString& text) {
        search_ = text.trimmed();
        reload();
    }

    QSize sizeHint() const override { return {2 * entrySide, heightForWidth(width())}; }
    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override {
        const int columns = std::max(width / cell().width(), 1);
        return (static_cast<int>(items_.size()) + columns - 1) / columns * cell().height();
    }

protected:
    void showEvent(QShowEvent*) override { reload(); }

    std::optional<Drag> press(const Pointer& pointer, Qt::MouseButton button) override {
        const LibraryItem* item = button == Qt::LeftButton ? itemAt(pointer.at) : nullptr;
        const std::optional<Document> entry = item ? read(*item) : std::nullopt;
        if (!entry) {
            return std::nullopt;
        }
        const auto blend = [this, entry, name = item->name(), stem = item->stem](const Pointer& now) -> Invocation {
            const auto amount = static_cast<float>(now.moved ? std::clamp(now.travel().x() / 160, 0.0, 1.0) : 1);
            showHint(uiText("%1: %2% · Escape or right button: cancel", name, static_cast<int>(100 * amount)));
            return {BlendEntry{(stem + ".inb").toStdString(), amount, mirrors != now.shift(), selectedOnly, entry},
                    translate("Blend in %1", name.toStdString())};
        };
        Drag drag = editDrag(*session_, blend);
        drag.finish = [this, blend](const Pointer& now) { now.moved ? session_->commit() : session_->run(blend(now)); };
        return drag;
    }

    QString hover(const Pointer& pointer) override {
        return itemAt(pointer.at)
                   ? uiText("Click: take it whole · Drag to the right: blend it in · Shift: the other way round")
                   : "";
    }

    QString tipAt(const QPointF& at) const override { return itemAt(at) ? itemAt(at)->name() : ""; }

    void fillMenu(QMenu& menu, const Pointer& pointer) override {
        if (const LibraryItem* found = itemAt(pointer.at)) {
            menu.addAction(uiText("Rename…"), [this, item = *found] {
                askText(this, uiText("Rename"), item.name(), [this, item](const QString& name) { rename(item, name); });
            });
            menu.addAction(uiText("Move to the bin"), [this, item = *found] {
                if (QFile::moveToTrash(item.stem + ".inb")) {
                    QFile::moveToTrash(item.stem + ".png");
                } else {
                    emit session_->refused(
                        uiText("“%1” cannot be moved to the bin. Delete it in its folder.", item.name()));
                }
                reload();
            });
        }
        menu.addAction(uiText("Open the library's folder"), [] {
            QDir().mkpath(libraryFolder());
            QDesktopServices::openUrl(QUrl::fromLocalFile(libraryFolder()));
        });
    }

    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        painter.fillRect(rect(), theme::well);
        painter.setRenderHint(QPainter::SmoothPixmapTransform);
        if (items_.empty() && search_.isEmpty()) {
            paintAdvice(painter, rect(), uiText("Select a character, and click Add pose or Add clip."));
        }
        for (std::size_t index = 0; index < items_.size(); ++index) {
            const QRect picture(cellOf(index).topLeft() + QPoint(theme::gap, theme::gap), QSize(entrySide, entrySide));
            painter.fillRect(picture, theme::sky);
            painter.drawPixmap(picture, items_[index].picture);
            if (items_[index].isClip()) {
                paintIcon(painter, "play", QRect(picture.bottomRight() - QPoint(19, 19), QSize(18, 18)));
            }
            painter.setPen(theme::text);
            painter.drawText(QRect(picture.bottomLeft(), QSize(entrySide, theme::rowHeight - theme::gap)),
                             Qt::AlignCenter,
                             fontMetrics().elidedText(items_[index].name(), Qt::ElideMiddle, entrySide));
        }
    }

private:
    static QSize cell() { return {entrySide + 2 * theme::gap, entrySide + theme::rowHeight}; }

    QRect cellOf(std::size_t index) const {
        const int columns = std::max(width() / cell().width(), 1);
        return {QPoint(static_cast<int>(index) % columns * cell().width(),
                       static_cast<int>(index) / columns * cell().height()),
                cell()};
    }

    const LibraryItem* itemAt(const QPointF& at) const {
        for (std::size_t index = 0; index < items_.size(); ++index) {
            if (cellOf(index).contains(at.toPoint())) {
                return &items_[index];
            }
        }
        return nullptr;
    }

    std::optional<Document> read(const LibraryItem& item) try {
        if (const std::optional<std::string> obstacle = session_->obstacleTo(commandTaking(typeid(BlendEntry)))) {
            emit session_->refused(toQt(*obstacle));
            return std::nullopt;
        }
        Warnings warnings;
        return readScene((item.stem + ".inb").toStdString(), warnings);
    } catch (const Error& error) {
        emit session_->refused(error.what());
        return std::nullopt;
    }

    void rename(const LibraryItem& item, const QString& name) try {
        const QString stem = name == item.name() ? item.stem : freeStem(name, item.isClip());
        if (stem != item.stem && !QFile::rename(item.stem + ".inb", stem + ".inb")) {
            throw Error("%1 cannot be given that name.", inQuotes(item.name().toStdString()));
        }
        QFile::rename(item.stem + ".png", stem + ".png");
        reload();
    } catch (const Error& error) {
        emit session_->refused(error.what());
    }

    void reload() {
        items_.clear();
        const QDir folder(libraryFolder());
        if (folder.exists() && watcher_.directories().isEmpty()) {
            watcher_.addPath(folder.path());
        }
        for (const QFileInfo& file : folder.entryInfoList({"*.inb"}, QDir::Files, QDir::Name | QDir::IgnoreCase)) {
            if (LibraryItem item{folder.filePath(file.completeBaseName()), {}};
                item.name().contains(search_, Qt::CaseInsensitive)) {
                item.picture = QPixmap(item.stem + ".png");
                items_.push_back(std::move(item));
            }
        }
        updateGeometry();
        update();
    }

    EditorSession* session_;
    QFileSystemWatcher watcher_;
    QString search_;
    std::vector<LibraryItem> items_;
};

} // namespace

QString libraryFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/library";
}

QWidget* makeUserLibrary(Workspace& workspace) {
    auto* grid = new LibraryGrid(workspace.session);
    Actions& actions = workspace.actions;
    for (const bool isClip : {false, true}) {
        const QString id = isClip ? "userLibrary.clip" : "userLibrary.pose";
        const auto ask = [&workspace, grid, isClip] {
            askText(grid->window(),
                    isClip ? uiText("Add the clip to the library") : uiText("Add the pose to the library"),
                    isClip ? toQt(workspace.session.clip().name) : uiText("Pose"),
                    [grid, isClip](const QString& name) { grid->keep(name, isClip); });
        };
        actions.add(
            {id,
             isClip ? uiText("Add the clip to the library…") : uiText("Add the pose to the library…"),
             {},
             ask,
             [&session = workspace.session] { return needs::posedCharacter.holds(session.state(), session.index()); },
             {},
             uiText(needs::posedCharacter.reason)});
        actions.action(id)->setIconText(isClip ? uiText("Add clip") : uiText("Add pose"));
    }
    actions.addSwitch("blendEntry.mirror", uiText("Mirror what is taken from the library"), "mirror", grid->mirrors,
                      [] {});
    actions.addSwitch("blendEntry.selected", uiText("Take from the library onto the selection only"), "select",
                      grid->selectedOnly, [] {});
    auto* scroller = new QScrollArea;
    scroller->setWidgetResizable(true);
    scroller->setWidget(grid);
    scroller->setFocusPolicy(Qt::NoFocus);
    return inColumn(
        {inRow({actions.button("userLibrary.pose", true), actions.button("userLibrary.clip", true), nullptr,
                actions.button("blendEntry.mirror"), actions.button("blendEntry.selected")},
               theme::gap),
         inRow({searchField(uiText("Search the library"), [grid](const QString& text) { grid->search(text); })},
               theme::gap),
         scroller});
}

} // namespace inbetween
