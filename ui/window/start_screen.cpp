#include "ui/window/start_screen.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/text.h"

#include <QFileInfo>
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

struct ExampleGroup {
    const char* title;
    const char* examples; ///< With the best first.
};

constexpr std::array exampleGroups{
    ExampleGroup{translatable("Start here"), "film/film bouncing-ball walk car live-action"},
    ExampleGroup{translatable("Characters and deforming"), "flour-sack robot-arm crowd subdivision morph"},
    ExampleGroup{translatable("Simulation"),
                 "demolition campfire raft flag splash dominoes jelly tower fountain candle"},
    ExampleGroup{translatable("Light and shapes"),
                 "still-life landscape caustics toon lava-lamp gallery solids gimbal ellipse"}};

QWidget* exampleGrid(ProjectFiles& files, const ExampleGroup& group) {
    constexpr int columns = 5;
    auto* holder = new QWidget;
    auto* grid = new QGridLayout(holder);
    grid->setContentsMargins(0, 0, 0, 2 * theme::gap);
    grid->setSpacing(0);
    for (const QString& example : QString(group.examples).split(' ')) {
        const QString name = example.section('/', -1);
        const QString title = uiText((name.left(1).toUpper() + name.mid(1).replace('-', ' ')).toStdString());
        QToolButton* button = iconButton({}, uiText("Open the example “%1”", title),
                                         [&files, example] { files.open(":/examples/" + example + ".inb"); });
        button->setIcon(QIcon(":/examples/thumbnails/" + name + ".png"));
        button->setIconSize({128, 72});
        button->setText(title);
        button->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
        grid->addWidget(button, grid->count() / columns, grid->count() % columns);
    }
    return inColumn({inRow({plainLabel(uiText(group.title), "hint")}, theme::gap), holder});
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
    grid->addWidget(inColumn({inRow({plainLabel(uiText("Start"), "hint")}, theme::gap),
                              actions.button("file.new", true), actions.button("file.newEmpty", true),
                              actions.button("file.open", true), actions.button("file.import", true)}),
                    2, 1, Qt::AlignTop);
    grid->addWidget(recentColumn(files), 2, 2, Qt::AlignTop);
    QWidget* examples = inColumn({});
    for (const ExampleGroup& group : exampleGroups) {
        examples->layout()->addWidget(exampleGrid(files, group));
    }
    grid->addWidget(examples, 3, 1, 1, 2, Qt::AlignLeft);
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
