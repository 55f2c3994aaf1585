#pragma once

#include "ui/state/workspace.h"
#include "ui/window/files/project_files.h"

#include <QMainWindow>

namespace inbetween {

class PanelLayouts;
class PreviewPanel;
class ScriptMenu;
class ViewportPanel;

/// Assembles the panels.
class MainWindow : public QMainWindow {
public:
    explicit MainWindow(Workspace& workspace);

    ProjectFiles& files() { return *files_; }
    PreviewPanel& preview() const { return *preview_; }
    ViewportPanel& viewports() const { return *viewports_; }

protected:
    bool eventFilter(QObject* receiver, QEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    /// Layouts and keymaps are saved by the key.
    QDockWidget* addPanel(const QString& key, const QString& title, QWidget* panel, Qt::DockWidgetArea area);
    ScriptMenu* addScripting(QDockWidget& timeline);
    void addCentre();
    void addWindowActions();
    void addExportActions();

    Workspace* workspace_;
    PreviewPanel* preview_ = nullptr;
    ProjectFiles* files_;
    ViewportPanel* viewports_ = nullptr;
    PanelLayouts* layouts_ = nullptr;
    bool wasShown_ = false;
    bool mayClose_ = false;
};

} // namespace inbetween
