#pragma once

#include "ui/state/keymap.h"

#include <QAction>

#include <functional>
#include <vector>

class QMenu;
class QToolButton;

namespace inbetween {

/// One thing that the artist can ask for, from a menu, a button, a key or the search.
struct Action {
    QString id; ///< Keymaps are saved by it, so it never changes.
    QString label;
    QString icon;
    std::function<void()> run;
    std::function<bool()> enabled{}; ///< Empty for always.
    std::function<bool()> checked{}; ///< Empty for a command that is not a switch or a choice.
    QString reason{};                ///< What the artist is told while it is not enabled.
};

/// Makes the field that is being typed in store what it holds. Every command starts with it.
void finishTyping();

class Actions : public QObject {
public:
    /// Panels may each add a command under one id. The first that is enabled runs, and the first gives the label.
    void add(Action command);
    /// Changes what the first under an id does. One that `asks` gets the dots that say so.
    void replace(const QString& id, std::function<void()> run, bool asks = false);
    /// Turns a flag on and off, and then calls `after`.
    void addSwitch(const QString& id, const QString& label, const QString& icon, bool& flag,
                   const std::function<void()>& after);

    /// Sets `setting` to `value`, and then calls `after`.
    template <class T>
    void addChoice(const QString& id, const QString& label, const QString& icon, T& setting, T value,
                   const std::function<void()>& after) {
        add({id, label, icon,
             [&setting, value, after] {
                 setting = value;
                 after();
             },
             nullptr, [&setting, value] { return setting == value; }});
    }

    /// Puts a title before the labels of some choices, except on their `chooser`.
    void nameChoices(const QString& prefix, const QString& title);

    QAction* action(const QString& id) const;
    /// Why it is not enabled.
    QString reasonAgainst(const QAction& action) const;
    /// In the order that they were added.
    QList<QAction*> all() const;
    /// In these lists "-" is a separator, and an id that ends in a dot stands for all that start with it.
    /// "Title>first second" is a submenu.
    void fill(QMenu& menu, const QStringList& ids) const;
    /// For a context menu: leaves out what is not enabled.
    void fillWithEnabled(QMenu& menu, const QStringList& ids) const;
    QToolButton* button(const QString& id, bool withText = false) const;
    /// A button that shows which of some choices is checked, and offers the others.
    QToolButton* chooser(const QString& prefix, const QString& tip) const;

    const Keymap& keymap() const { return keymap_; }
    void changeKeymap(const std::function<void(Keymap&)>& change);
    /// Brings every action's enabled and checked state up to date.
    void refresh();

private:
    using Entry = std::pair<std::vector<Action>, QAction*>;

    QList<QAction*> matching(const QString& id) const;
    void bindKeys(QAction& action) const;
    void run(std::size_t place);

    Keymap keymap_;
    std::vector<Entry> actions_;
};

} // namespace inbetween
