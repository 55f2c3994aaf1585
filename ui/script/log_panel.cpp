#include "ui/script/log_panel.h"

#include "core/base/files.h"
#include "ui/script/script_menu.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/text.h"

#include <QApplication>
#include <QClipboard>
#include <QDir>
#include <QFontDatabase>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>

namespace inbetween {
namespace {

class LogList : public QListWidget {
public:
    explicit LogList(Workspace& workspace) : log_(&workspace.log) {
        setAccessibleName(uiText("Log"));
        setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
        setSelectionMode(ContiguousSelection);
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setVerticalScrollMode(ScrollPerPixel);
        setFocusPolicy(Qt::NoFocus);
        workspace.session.watch(this, Change::History, [this] { isVisible() ? catchUp() : void(); });
    }

    /// The first of the selected entries, and the one after the last. With none selected, it is all of them.
    std::pair<std::size_t, std::size_t> stretch() {
        catchUp();
        const QItemSelection selected = selectionModel()->selection();
        std::pair ends(selected.isEmpty() ? 0 : count(), selected.isEmpty() ? count() : 0);
        for (const QItemSelectionRange& range : selected) {
            ends = {std::min(ends.first, range.top()), std::max(ends.second, range.bottom() + 1)};
        }
        return ends;
    }

protected:
    void showEvent(QShowEvent*) override { catchUp(); }

private:
    void catchUp() {
        const std::size_t gone = log_->dropped() - std::exchange(dropped_, log_->dropped());
        model()->removeRows(0, static_cast<int>(std::min<std::size_t>(gone, count())));
        const int known = count();
        while (std::cmp_greater(count(), log_->entries().size())) {
            delete item(count() - 1);
        }
        // The last may have been adjusted.
        for (int row = std::max(count() - 1, 0); std::cmp_less(row, log_->entries().size()); ++row) {
            constexpr qsizetype longest = 240;
            QStringList lines = toQt(log_->entries()[row].lines()).trimmed().split('\n').mid(0, 40);
            std::ranges::for_each(
                lines, [](QString& line) { line = line.size() > longest ? line.left(longest) + "…" : line; });
            (row < count() ? item(row) : new QListWidgetItem(this))->setText(lines.join('\n'));
        }
        if (count() != known) {
            scrollToBottom();
        }
    }

    const CommandLog* log_;
    std::size_t dropped_ = 0;
};

} // namespace

QWidget* makeLogPanel(Workspace& workspace, const std::function<void()>& onSaved) {
    auto* list = new LogList(workspace);
    const auto copy = [list, &workspace] {
        const auto [first, end] = list->stretch();
        QApplication::clipboard()->setText(toQt(workspace.log.linesOf(first, end)));
    };
    const auto save = [list, &workspace, onSaved] {
        const auto [first, end] = list->stretch();
        QDir().mkpath(scriptFolder());
        askFileToSave(list, uiText("Save as a script"), uiText("Python scripts"), {".py"},
                      scriptFolder() + "/my_script.py",
                      [=, &workspace, text = workspace.log.scriptOf(first, end)](const QString& path) {
                          try {
                              writeFileAtomically(path.toStdString(), text);
                              emit workspace.session.noticed(uiText("Saved %1", path));
                              onSaved();
                          } catch (const Error& error) {
                              showMessage(list, uiText("Cannot save"), error.what());
                          }
                      });
    };
    return inColumn(
        {list,
         inRow({plainLabel(uiText("What you do shows here as Python. Drag over a stretch to take only that."), "hint"),
                nullptr, pushButton(uiText("Copy"), copy), pushButton(uiText("Save as a script…"), save)},
               2 * theme::gap)});
}

} // namespace inbetween
