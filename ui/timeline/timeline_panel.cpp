#include "ui/timeline/timeline_panel.h"

#include "ui/timeline/channel_tree.h"
#include "ui/timeline/key_commands.h"
#include "ui/timeline/key_sheet.h"
#include "ui/timeline/ruler.h"
#include "ui/timeline/transport.h"
#include "ui/widgets/controls.h"

#include <QLineEdit>

namespace inbetween {

QWidget* makeTimelinePanel(Workspace& workspace) {
    addTransportCommands(workspace);
    addKeyCommands(workspace);
    auto* panel = new QWidget;
    workspace.commands.add({"view.frameAll",
                            "Frame all",
                            {},
                            [&workspace] { workspace.axis.fitClip(); },
                            [panel] { return panel->underMouse(); }});

    auto* tree = new ChannelTree(workspace);
    auto* sheet = new KeySheet(workspace);
    tree->scrollWith(*sheet);
    QWidget* search =
        inRow({searchField("Search channels", [&workspace](const QString& text) { workspace.channels.search(text); })},
              theme::gap);
    search->setFixedWidth(ChannelTree::standardWidth);

    auto* grid = new QGridLayout(panel);
    grid->setContentsMargins({});
    grid->setSpacing(0);
    grid->addWidget(inRow({makeTransport(workspace), nullptr}, theme::gap), 0, 0, 1, 2);
    grid->addWidget(search, 1, 0);
    grid->addWidget(new Ruler(workspace), 1, 1);
    grid->addWidget(tree, 2, 0);
    grid->addWidget(sheet, 2, 1);
    grid->setRowStretch(2, 1);
    return panel;
}

} // namespace inbetween
