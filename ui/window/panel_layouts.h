#pragma once

#include "ui/state/actions.h"

#include <QMainWindow>

namespace inbetween {

/// The workspaces, each an arrangement of the panels that is remembered as it is left; and one panel enlarged to the
/// whole window for a while.
class PanelLayouts : public QObject {
public:
    /// The window has all its panels, in their usual places.
    PanelLayouts(QMainWindow& window, Actions& actions);

    /// A button for each workspace.
    QWidget* makeTabs() const;
    /// Takes up the workspace that was last used.
    void restore();
    void save();

private:
    QDockWidget* dock(const char* key) const;
    void enter(const QString& workspace);
    void arrangeAsUsual();
    void toggleEnlarged();

    QMainWindow* window_;
    Actions* actions_;
    QByteArray bare_; ///< What every workspace starts from.
    QString current_;
    QByteArray beforeEnlarging_; ///< Empty while no panel is enlarged.
};

/// Gives a panel that is docked beside the viewport half of the room that the two have.
void shareViewportWith(QMainWindow& window, QDockWidget& panel);

} // namespace inbetween
