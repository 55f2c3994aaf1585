#include "ui/window/start_screen.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/text.h"

#include <QDir>
#include <QLabel>
#include <QScrollArea>

namespace inbetween {
namespace {

QWidget* recentColumn(ProjectFiles& files) {
    QWidget* column = inColumn({inRow({plainLabel(uiText("Recent"), "hint")}, theme::gap)});
    const QStringList paths = recentFiles().mid(0, 5);
    for (const QString& path : paths) {
        QToolButton* button = iconButton("file", plainTip(path), [&files, path] { files.open(path); });
        button->setText(
            plainCaption(button->fontMetrics().elidedText(QFileInfo(path).fileName(), Qt::ElideMiddle, 200)));
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        column->layout()->addWidget(button);
    }
    if (paths.empty()) {
        column->layout()->addWidget(
            inRow({plainLabel(uiText("Files that you open will be listed here."), "hint")}, theme::gap));
    }
    return column;
}

QWidget* exampleGrid(ProjectFiles& files) {
    constexpr int columns = 5;
    auto* holder = new QWidget;
    auto* grid = new QGridLayout(holder);
    grid->setContentsMargins({});
    grid->setSpacing(0);
    for (const QFileInfo& example : QDir(":/examples").entryInfoList({"*.inb"})) {
        QString title = example.baseName().replace('-', ' ');
        title[0] = title[0].toUpper();
        title = uiText(title.toStdString());
        QToolButton* button = iconButton({}, uiText("Open the example “%1”", title),
                                         [&files, example] { files.open(example.filePath()); });
        button->setIcon(QIcon(":/examples/thumbnails/" + example.baseName() + ".png"));
        button->setIconSize({128, 72});
        button->setText(title);
        button->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
        grid->addWidget(button, grid->count() / columns, grid->count() % columns);
    }
    return holder;
}

} // namespace

QWidget* makeStartScreen(const Actions& actions, ProjectFiles& files) {
    auto* logo = new QLabel;
    logo->setPixmap(theme::icon("inbetween").pixmap(40));
    auto* screen = new QWidget;
    screen->setObjectName("start screen");
    auto* grid = new QGridLayout(screen);
    grid->setSpacing(4 * theme::gap);
    grid->addWidget(inRow({logo, plainLabel(" Inbetween", "title"), nullptr}), 1, 1, 1, 2);
    grid->addWidget(
        inColumn({inRow({plainLabel(uiText("Start"), "hint")}, theme::gap), actions.button("file.new", true),
                  actions.button("file.open", true), actions.button("file.import", true)}),
        2, 1, Qt::AlignTop);
    grid->addWidget(recentColumn(files), 2, 2, Qt::AlignTop);
    grid->addWidget(exampleGrid(files), 3, 1, 1, 2, Qt::AlignLeft);
    grid->setColumnMinimumWidth(1, 188);
    for (const int edge : {0, 4}) {
        grid->setRowStretch(edge, 1);
        grid->setColumnStretch(edge, 1);
    }
    auto* scroller = new QScrollArea;
    scroller->setWidgetResizable(true);
    scroller->setWidget(screen);
    return scroller;
}

} // namespace inbetween
