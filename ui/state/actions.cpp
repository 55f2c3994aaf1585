#include "ui/state/actions.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/text.h"

#include <QApplication>
#include <QInputMethod>
#include <QMenu>
#include <QPointer>

#include <algorithm>

namespace inbetween {
namespace {

bool canRun(const Action& command) {
    return !command.enabled || command.enabled();
}

} // namespace

void finishTyping() {
    if (QWidget* field = QApplication::focusWidget(); field && field->testAttribute(Qt::WA_InputMethodEnabled)) {
        const QPointer held(field);
        QGuiApplication::inputMethod()->commit();
        leaveField(*field);
        if (held) {
            QApplication::sendPostedEvents(held, QEvent::MetaCall);
        }
    }
}

void Actions::add(Action command) {
    for (auto& [variants, action] : actions_) {
        if (variants.front().id == command.id) {
            variants.push_back(std::move(command));
            return;
        }
    }
    auto* action = new QAction(command.label, this);
    action->setObjectName(command.id);
    action->setCheckable(command.checked != nullptr);
    if (!command.icon.isEmpty()) {
        action->setIcon(theme::icon(command.icon));
        action->setIconVisibleInMenu(!action->isCheckable());
    }
    connect(action, &QAction::triggered, this, [this, place = actions_.size()] { run(place); });
    bindKeys(*action);
    actions_.emplace_back(std::vector{std::move(command)}, action);
}

void Actions::replace(const QString& id, std::function<void()> run, bool asks) {
    QAction* own = action(id);
    std::ranges::find(actions_, own, &Entry::second)->first.front().run = std::move(run);
    if (asks) {
        own->setText(uiText("%1…", own->text()));
        bindKeys(*own);
    }
}

QString Actions::reasonAgainst(const QAction& action) const {
    return std::ranges::find(actions_, &action, &Entry::second)->first.back().reason;
}

void Actions::run(std::size_t place) {
    finishTyping();
    const std::vector<Action>& variants = actions_[place].first;
    if (const auto command = std::ranges::find_if(variants, canRun); command != variants.end()) {
        command->run();
    }
    refresh();
}

void Actions::addSwitch(const QString& id, const QString& label, const QString& icon, bool& flag,
                        const std::function<void()>& after) {
    add({id, label, icon,
         [&flag, after] {
             flag = !flag;
             after();
         },
         nullptr, [&flag] { return flag; }});
}

QList<QAction*> Actions::matching(const QString& id) const {
    QList<QAction*> found;
    for (QAction* action : all()) {
        if (id.endsWith('.') ? action->objectName().startsWith(id) || action->data() == id
                             : action->objectName() == id) {
            found.append(action);
        }
    }
    if (found.empty()) {
        throw std::logic_error("No command is called " + id.toStdString());
    }
    return found;
}

QAction* Actions::action(const QString& id) const {
    return matching(id).front();
}

QList<QAction*> Actions::all() const {
    QList<QAction*> found;
    for (const auto& [command, action] : actions_) {
        found.append(action);
    }
    return found;
}

void Actions::fill(QMenu& menu, const QStringList& ids) const {
    for (const QString& id : ids) {
        if (id == "-") {
            menu.addSeparator();
        } else if (id.contains('>')) {
            fill(*menu.addMenu(uiText(id.section('>', 0, 0).toStdString())), id.section('>', 1).split(' '));
        } else {
            menu.addActions(matching(id));
        }
    }
}

void Actions::fillWithEnabled(QMenu& menu, const QStringList& ids) const {
    fill(menu, ids);
    for (QAction* action : menu.actions()) {
        const auto usable = [](const QAction* own) { return own->isEnabled() && !own->isSeparator(); };
        if (action->menu() ? std::ranges::none_of(action->menu()->actions(), usable) : !action->isEnabled()) {
            menu.removeAction(action);
        }
    }
}

QToolButton* Actions::button(const QString& id, bool withText) const {
    auto* made = new QToolButton;
    made->setObjectName(id);
    made->setDefaultAction(action(id));
    made->setFocusPolicy(Qt::NoFocus);
    if (withText && !made->icon().isNull()) {
        made->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    }
    return made;
}

void Actions::nameChoices(const QString& prefix, const QString& title) {
    for (QAction* choice : matching(prefix)) {
        choice->setIconText(choice->text());
        choice->setText(uiText("%1: %2", title, choice->text()));
        bindKeys(*choice);
    }
}

QToolButton* Actions::chooser(const QString& prefix, const QString& tip) const {
    QToolButton* made = menuButton({}, tip, [this, prefix](QMenu& menu) { fill(menu, {prefix}); });
    made->setObjectName(prefix);
    for (QAction* choice : matching(prefix)) {
        const auto follow = [made, choices = matching(prefix)] {
            if (const auto chosen = std::ranges::find_if(choices, &QAction::isChecked); chosen != choices.end()) {
                made->setText((*chosen)->iconText());
            }
        };
        QObject::connect(choice, &QAction::changed, made, follow);
        follow();
    }
    return made;
}

void Actions::changeKeymap(const std::function<void(Keymap&)>& change) {
    change(keymap_);
    for (const auto& [command, action] : actions_) {
        bindKeys(*action);
    }
}

void Actions::bindKeys(QAction& action) const {
    action.setShortcuts(keymap_.keysFor(action.objectName()));
    const QString keys = action.shortcut().toString(QKeySequence::NativeText);
    action.setToolTip(keys.isEmpty() ? action.text() : action.text() + " (" + keys + ")");
}

void Actions::refresh() {
    for (const auto& [variants, action] : actions_) {
        action->setEnabled(std::ranges::any_of(variants, canRun));
        action->setChecked(variants.front().checked && variants.front().checked());
    }
}

} // namespace inbetween
