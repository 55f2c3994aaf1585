#include "ui/window/keymap_page.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/text.h"

#include <QComboBox>
#include <QKeySequenceEdit>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTreeWidget>

namespace inbetween {
namespace {

class KeymapPage : public QWidget {
public:
    explicit KeymapPage(Actions& actions)
        : actions_(&actions), listed_(actions.all()), list_(new QTreeWidget), keys_(new QKeySequenceEdit),
          note_(plainLabel(uiText("Choose a command, and press its new keys."), "hint")) {
        list_->setHeaderLabels({uiText("Command"), uiText("Shortcut")});
        list_->setRootIsDecorated(false);
        list_->setColumnWidth(0, 300);
        for (const QAction* action : listed_) {
            new QTreeWidgetItem(list_, {action->text()});
        }
        QComboBox* flavour = comboBox({uiText("Blender keys"), uiText("Maya keys")}, [this](int index) {
            change([index](Keymap& keymap) { keymap.setFlavour(static_cast<Flavour>(index)); });
        });
        flavour->setAccessibleName(uiText("Keymap"));
        flavour->setCurrentIndex(static_cast<int>(actions.keymap().flavour()));
        QLineEdit* search = searchField(uiText("Search commands"), [this](const QString& text) {
            for (int row = 0; row < listed_.size(); ++row) {
                list_->topLevelItem(row)->setHidden(!listed_[row]->text().contains(text, Qt::CaseInsensitive));
            }
        });
        auto* column = new QVBoxLayout(this);
        column->addWidget(inRow({flavour, search}));
        column->addWidget(list_);
        column->addWidget(note_);
        column->addWidget(inRow({keys_, pushButton(uiText("No keys"), [this] { assign({}); }),
                                 pushButton(uiText("Reset all"), [this] { change(&Keymap::reset); })}));
        connect(list_, &QTreeWidget::itemClicked, keys_, qOverload<>(&QWidget::setFocus));
        connect(keys_, &QKeySequenceEdit::keySequenceChanged, this, [this] { takeKeys(); });
        connect(keys_, &QKeySequenceEdit::editingFinished, this, [this] { takeKeys(); });
        showKeys();
    }

private:
    void change(const std::function<void(Keymap&)>& how) {
        actions_->changeKeymap(how);
        showKeys();
    }

    void showKeys() {
        for (int row = 0; row < listed_.size(); ++row) {
            list_->topLevelItem(row)->setText(
                1, QKeySequence::listToString(listed_[row]->shortcuts(), QKeySequence::NativeText));
        }
    }

    void takeKeys() {
        if (const QKeySequence typed = keys_->keySequence(); !typed.isEmpty()) {
            keys_->clear();
            assign({QKeySequence(typed[0])});
        }
    }

    /// Keys that another command had are taken from it, since Qt runs neither of two that share one.
    void assign(const QList<QKeySequence>& keys) {
        const QAction* chosen = listed_.value(list_->indexOfTopLevelItem(list_->currentItem()));
        if (!chosen) {
            return;
        }
        note_->setText(uiText("Changed."));
        change([&](Keymap& keymap) {
            for (const QAction* other : listed_) {
                QList<QKeySequence> own = other->shortcuts();
                if (other != chosen && !keys.empty() && own.removeAll(keys.front()) > 0) {
                    keymap.assign(other->objectName(), own);
                    note_->setText(uiText("Taken from “%1”.", other->text()));
                }
            }
            keymap.assign(chosen->objectName(), keys);
        });
    }

    Actions* actions_;
    QList<QAction*> listed_;
    QTreeWidget* list_;
    QKeySequenceEdit* keys_;
    QLabel* note_;
};

} // namespace

QWidget* makeKeymapPage(Actions& actions) {
    return new KeymapPage(actions);
}

} // namespace inbetween
