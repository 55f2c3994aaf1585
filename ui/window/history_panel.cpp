#include "ui/window/history_panel.h"

#include "ui/widgets/row_area.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QPainter>

namespace inbetween {
namespace {

class HistoryList : public RowArea {
public:
    explicit HistoryList(EditorSession& session) : session_(&session) {
        setObjectName("history");
        setMinimumHeight(4 * theme::rowHeight);
        session.watch(this, Change::History, [this] {
            setRowCount(static_cast<int>(session_->history().steps().size()));
            reveal(static_cast<int>(session_->history().position()));
        });
    }

protected:
    std::optional<Drag> press(const Pointer& pointer, Qt::MouseButton) override {
        if (const int row = rowAt(pointer.at.y()); isRow(row)) {
            session_->goTo(row);
        }
        return std::nullopt;
    }

    QString hover(const Pointer&) override { return uiText("Click a step to go back, or forward, to it"); }

    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        painter.fillRect(rect(), theme::well);
        const History& history = session_->history();
        for (auto [row, end] = rowsInSight(); row < end; ++row) {
            if (std::cmp_equal(row, history.position())) {
                painter.fillRect(rowRect(row), theme::faded(theme::focus, 0.25F));
            }
            painter.setPen(std::cmp_greater(row, history.position()) ? theme::dimText : theme::text);
            paintName(painter, rowRect(row).adjusted(8, 0, -8, 0),
                      row == 0 ? uiText("Start") : toQt(history.steps()[row].name));
        }
    }

private:
    EditorSession* session_;
};

} // namespace

QWidget* makeHistoryPanel(Workspace& workspace) {
    EditorSession& session = workspace.session;
    Actions& actions = workspace.actions;
    const History& history = session.history();
    const auto undo = [&] { // A command that is still running is the latest edit.
        if (session.isEditing()) {
            session.cancelEdits();
        } else if (history.canUndo()) {
            session.goTo(history.position() - 1);
        }
    };
    actions.add({"edit.undo",
                 uiText("Undo"),
                 "undo",
                 undo,
                 [&] { return history.canUndo() || session.isEditing(); },
                 {},
                 uiText("There is nothing to undo.")});
    actions.add({"edit.redo",
                 uiText("Redo"),
                 "redo",
                 [&] { session.goTo(history.position() + 1); },
                 [&] { return history.canRedo(); },
                 {},
                 uiText("There is nothing to redo.")});
    auto* list = new HistoryList(session);
    session.watch(list, Change::History, [&] {
        const auto nameOfStep = [&](std::size_t step) { return plainCaption(toQt(history.steps()[step].name)); };
        actions.action("edit.undo")
            ->setText(history.canUndo() ? uiText("Undo %1", nameOfStep(history.position())) : uiText("Undo"));
        actions.action("edit.redo")
            ->setText(history.canRedo() ? uiText("Redo %1", nameOfStep(history.position() + 1)) : uiText("Redo"));
    });
    return list;
}

} // namespace inbetween
