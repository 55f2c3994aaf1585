#include "ui/window/panel_layouts.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/text.h"

#include <QDockWidget>
#include <QSettings>

namespace inbetween {

PanelLayouts::PanelLayouts(QMainWindow& window, Actions& actions)
    : QObject(&window), window_(&window), actions_(&actions), bare_(window.saveState()), current_("animate") {
    for (const auto& [key, label] : {std::pair<QString, QString>("animate", uiText("Animate")),
                                     {"rig", uiText("Rig")},
                                     {"light", uiText("Light")}}) {
        const auto choose = [this, own = key] {
            save();
            enter(own);
        };
        actions.add({"workspace." + key, label, {}, choose, {}, [this, own = key] { return current_ == own; }});
    }
    actions.nameChoices("workspace.", uiText("Workspace"));
    actions.add({"view.enlarge",
                 uiText("Enlarge the panel under the mouse"),
                 {},
                 [this] { toggleEnlarged(); },
                 {},
                 [this] { return !beforeEnlarging_.isEmpty(); }});
    actions.add({"view.resetLayout", uiText("Reset the panels"), {}, [this] {
                     save();
                     arrangeAsUsual();
                 }});
}

QWidget* PanelLayouts::makeTabs() const {
    return inRow({actions_->button("workspace.animate", true), actions_->button("workspace.rig", true),
                  actions_->button("workspace.light", true)});
}

QDockWidget* PanelLayouts::dock(const char* key) const {
    return window_->findChild<QDockWidget*>(key, Qt::FindDirectChildrenOnly);
}

void PanelLayouts::restore() {
    enter(QSettings().value("workspace", current_).toString());
}

void PanelLayouts::save() {
    if (!beforeEnlarging_.isEmpty()) {
        toggleEnlarged();
    }
    QSettings().setValue("workspace", current_);
    QSettings().setValue("layouts/" + current_, window_->saveState());
}

void PanelLayouts::enter(const QString& workspace) {
    current_ = workspace;
    window_->setFocus();
    const bool hasNews = !dock("Notes")->isHidden();
    if (!window_->restoreState(QSettings().value("layouts/" + current_).toByteArray())) {
        arrangeAsUsual();
    }
    dock("Notes")->setVisible(hasNews);
}

void PanelLayouts::arrangeAsUsual() {
    window_->restoreState(bare_);
    const int height = window_->height();
    if (current_ == "rig") {
        dock("Timeline")->hide();
        window_->addDockWidget(Qt::LeftDockWidgetArea, dock("Picker"));
        dock("Picker")->show();
        window_->resizeDocks({dock("Outliner"), dock("Picker")}, {height * 2 / 5, height * 3 / 5}, Qt::Vertical);
    } else if (current_ == "light") {
        dock("Materials")->show();
        dock("Preview")->show();
    }
    window_->resizeDocks({dock("Outliner"), dock("Inspector")}, {220, 320}, Qt::Horizontal);
    window_->resizeDocks({dock("Timeline")}, {current_ == "light" ? height / 6 : height * 3 / 10}, Qt::Vertical);
    if (current_ == "light") {
        shareViewportWith(*window_, *dock("Preview"));
    }
}

void PanelLayouts::toggleEnlarged() {
    window_->setFocus(); // Qt would pass it from a hidden panel to some field, which would then swallow shortcuts.
    if (!beforeEnlarging_.isEmpty()) {
        window_->centralWidget()->show();
        window_->restoreState(std::exchange(beforeEnlarging_, {}));
        return;
    }
    beforeEnlarging_ = window_->saveState();
    QList<QDockWidget*> docks = window_->findChildren<QDockWidget*>(Qt::FindDirectChildrenOnly);
    docks.removeIf([](const QDockWidget* own) { return own->isFloating(); });
    const bool isOnDock = docks.removeIf([](const QDockWidget* own) {
        return own->isVisible() && own->rect().contains(own->mapFromGlobal(QCursor::pos()));
    }) > 0;
    std::ranges::for_each(docks, &QWidget::hide);
    window_->centralWidget()->setVisible(!isOnDock);
}

void shareViewportWith(QMainWindow& window, QDockWidget& panel) {
    QList<QDockWidget*> docks{&panel};
    QList<int> widths{0};
    int room = window.width();
    for (const char* key : {"Outliner", "Inspector"}) {
        if (auto* side = window.findChild<QDockWidget*>(key); side->isVisible() && !side->isFloating()) {
            docks << side;
            widths << side->width();
            room -= side->width();
        }
    }
    widths[0] = room / 2;
    window.resizeDocks(docks, widths, Qt::Horizontal);
}

} // namespace inbetween
