#include "ui/window/command_search.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/text.h"
#include "ui/window/other_languages.h"

#include <QApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QTreeWidget>

namespace inbetween {
namespace {

class CommandSearch : public QFrame {
public:
    CommandSearch(QWidget& window, const Actions& actions)
        : QFrame(&window, Qt::Popup), actions_(&actions), list_(new QTreeWidget) {
        setObjectName("popup");
        setAttribute(Qt::WA_DeleteOnClose);
        auto* field = new QLineEdit;
        field->setPlaceholderText(uiText("Type a command"));
        list_->setColumnCount(2);
        list_->setHeaderHidden(true);
        list_->setRootIsDecorated(false);
        list_->setFocusPolicy(Qt::NoFocus);
        list_->setColumnWidth(0, 280);
        inColumn({field, list_}, this)->layout()->setContentsMargins(8, 8, 8, 8);
        layout()->setSpacing(2 * theme::gap);
        connect(field, &QLineEdit::textChanged, this, [this](const QString& text) { narrow(text); });
        connect(list_, &QTreeWidget::itemClicked, this, [this] { runChosen(); });
        const OtherLanguages others;
        for (const QAction* action : actions.all()) {
            otherLabels_[action] = others.labelsFor(action->text());
        }
        narrow({});
        setGeometry({window.mapToGlobal(QPoint(window.width() / 2 - 340, 80)), QSize(680, 360)});
        field->setFocus();
    }

protected:
    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
            runChosen();
        } else if (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down) {
            const int row = list_->indexOfTopLevelItem(list_->currentItem()) + (event->key() == Qt::Key_Up ? -1 : 1);
            if (QTreeWidgetItem* item = list_->topLevelItem(row)) {
                list_->setCurrentItem(item);
            }
        } else {
            QFrame::keyPressEvent(event);
        }
    }

private:
    void narrow(const QString& text) {
        found_ = actions_->all();
        found_.removeIf([this, words = text.split(' ')](const QAction* action) {
            const QString names = action->text() + " " + action->objectName() + " " + otherLabels_[action];
            const auto holds = [&](const QString& word) { return names.contains(word, Qt::CaseInsensitive); };
            return !std::ranges::all_of(words, holds);
        });
        // The very name, then names that start with the text, those that hold it, and the rest; the shortest first.
        std::ranges::stable_sort(found_, {}, [&](const QAction* action) {
            const bool isInOther = otherLabels_[action].contains(text, Qt::CaseInsensitive) &&
                                   !action->text().contains(text, Qt::CaseInsensitive);
            const QString name = QString(isInOther ? otherLabels_[action] : action->text()).remove("…");
            return std::tuple(name.compare(text, Qt::CaseInsensitive) != 0, !name.startsWith(text, Qt::CaseInsensitive),
                              !name.contains(text, Qt::CaseInsensitive), !action->isEnabled(),
                              text.isEmpty() ? 0 : name.size());
        });
        list_->clear();
        for (const QAction* action : found_) {
            const QString beside = action->isEnabled() ? action->shortcut().toString(QKeySequence::NativeText)
                                                       : actions_->reasonAgainst(*action);
            auto* item = new QTreeWidgetItem(list_, {action->text().replace("&&", "&"), beside});
            item->setForeground(0, action->isEnabled() ? theme::text : theme::dimText);
            item->setForeground(1, theme::dimText);
            item->setToolTip(0, plainTip(action->whatsThis()));
        }
        list_->setCurrentItem(list_->topLevelItem(0));
    }

    void runChosen() {
        if (QAction* action = found_.value(list_->indexOfTopLevelItem(list_->currentItem()));
            action && action->isEnabled()) {
            close();
            action->trigger();
        }
    }

    const Actions* actions_;
    QTreeWidget* list_;
    QList<QAction*> found_;
    QHash<const QAction*, QString> otherLabels_;
};

} // namespace

void openCommandSearch(QWidget& window, const Actions& actions) {
    (new CommandSearch(window, actions))->show();
}

} // namespace inbetween
