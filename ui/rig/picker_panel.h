#pragma once

#include "ui/rig/control_picker.h"
#include "ui/rig/role_figure.h"

#include <QTabWidget>

namespace inbetween {

inline QWidget* makePickerPanel(Workspace& workspace) {
    auto* tabs = new QTabWidget;
    tabs->setObjectName("picker tabs");
    tabs->setDocumentMode(true);
    tabs->addTab(new ControlPicker(workspace), uiText("Controls"));
    tabs->addTab(new RoleFigure(workspace.session), uiText("Roles"));
    return tabs;
}

} // namespace inbetween
