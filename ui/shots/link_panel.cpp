#include "ui/shots/link_panel.h"

#include "core/edit/links/links.h"
#include "core/io/project/linked_files.h"
#include "ui/session/display.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/row_area.h"
#include "ui/widgets/text.h"

#include <QMenu>

namespace inbetween {
namespace {

class LinkList : public RowArea {
public:
    explicit LinkList(Workspace& workspace) : workspace_(&workspace), session_(&workspace.session) {
        setObjectName("links");
        setMinimumSize(200, 4 * theme::rowHeight);
        setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
        session_->watch(this, Change::History | Change::Objects, [this] { rebuild(); });
        connect(session_, &EditorSession::offered, this, [this] { rebuild(); });
    }

protected:
    void showEvent(QShowEvent*) override { rebuild(); }

    std::optional<Drag> press(const Pointer& pointer, Qt::MouseButton) override {
        selectAt(pointer);
        return std::nullopt;
    }

    QString hover(const Pointer&) override {
        return uiText("Click: select · Right-click: reload, replace, revert or make local");
    }

    QString tipAt(const QPointF& at) const override {
        return isRow(rowAt(at.y())) ? rows_[rowAt(at.y())].tip : QString();
    }

    void fillMenu(QMenu& menu, const Pointer& pointer) override {
        selectAt(pointer);
        workspace_->actions.fillWithEnabled(menu, {"link.reload", "link.find", "link.replace", "-", "link.revert",
                                                   "link.revertAll", "link.deleteStrays", "-", "link.makeLocal", "-",
                                                   "link.add"});
    }

    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        painter.fillRect(rect(), theme::well);
        for (auto [row, end] = rowsInSight(); row < end; ++row) {
            const Row& own = rows_[row];
            const int indent = own.icon == "link" ? 4 : 20;
            if (own.object == session_->active()) {
                painter.fillRect(rowRect(row), theme::faded(theme::selection, 0.15F));
            }
            paintIcon(painter, own.icon, {indent, rowRect(row).top(), 20, theme::rowHeight}, 0.8);
            painter.setPen(own.colour);
            paintName(painter, rowRect(row).adjusted(indent + 24, 0, -4, 0), own.text);
        }
        if (rows_.empty()) {
            paintAdvice(
                painter, rect(),
                uiText("Link a character, a prop or a set. It stays in its own file, and every shot follows it."));
        }
    }

private:
    struct Row {
        ObjectId object;
        QString icon;
        QString text;
        QColor colour;
        QString tip;
    };

    void selectAt(const Pointer& pointer) {
        if (const int row = rowAt(pointer.at.y()); isRow(row)) {
            session_->select({rows_[row].object});
        }
    }

    void addRows(const Document& document, ObjectId root, const ProjectLink& link) {
        const QString name = toQt(document.object(root).name);
        if (link.isMissing()) {
            rows_.push_back({root, "link", uiText("%1 · missing", name), theme::warning, toQt(link.source->problem)});
            return;
        }
        const bool isStale = hasChanged(*link.source);
        rows_.push_back({root, "link",
                         isStale ? uiText("%1 · changed", name) : name + " · " + pathText(link.source->file.filename()),
                         isStale ? theme::selection : theme::text, pathText(link.source->file)});
        for (const auto& [id, given] : link.given->objects) {
            if (const Object* own = document.objects.find(id); !own) {
                rows_.push_back(
                    {root, "delete", toQt(given.name), theme::overridden, uiText("Deleted in this project")});
            } else if (isOverridden(document, id)) {
                rows_.push_back(
                    {id, iconOf(*own), toQt(own->name), theme::overridden, uiText("Differs from the source")});
            }
        }
        for (const Channel& stray : strayChannels(document, root)) {
            rows_.push_back(
                {stray.object, "warning",
                 toQt(document.object(stray.object).name) + " · " +
                     (document.findProperty(stray) ? channelLabel(document, stray) : toQt(stray.property)),
                 theme::warning,
                 uiText(
                     "These keys have no target in the source now. They are kept, and play again if it comes back.")});
        }
    }

    void rebuild() {
        rows_.clear();
        const Document& document = session_->history().document();
        for (const auto& [root, link] : document.links) {
            isVisible() ? addRows(document, root, link) : void();
        }
        setRowCount(static_cast<int>(rows_.size()));
        update();
    }

    Workspace* workspace_;
    EditorSession* session_;
    std::vector<Row> rows_;
};

} // namespace

QWidget* makeLinkPanel(Workspace& workspace) {
    const Actions& actions = workspace.actions;
    return inColumn({inRow({actions.button("link.add", true), nullptr, actions.button("link.reloadAll")}, theme::gap),
                     new LinkList(workspace)});
}

} // namespace inbetween
