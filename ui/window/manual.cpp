#include "ui/window/manual.h"

#include "core/io/language.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QFile>
#include <QHBoxLayout>
#include <QListWidget>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

#include <array>

namespace inbetween {
namespace {

constexpr std::array manualPages{"manual",     "tutorial",     "jump",   "timeline",   "clips",     "links",
                                 "shots",      "review",       "paths",  "deforming",  "shapes",    "rigging",
                                 "characters", "faces",        "motion", "simulation", "crowds",    "rendering",
                                 "footage",    "patterns",     "farm",   "importing",  "exporting", "usd",
                                 "files",      "command-line", "python", "reference"};

/// Its translation, if it has one.
QString fileOfPage(const QString& name) {
    const QString translated = ":/docs/" + name + "." + toQt(languageInUse().code) + ".md";
    return QFile::exists(translated) ? translated : ":/docs/" + name + ".md";
}

QString titleOfPage(const QString& name) {
    QFile file(fileOfPage(name));
    file.open(QFile::ReadOnly);
    return QString::fromUtf8(file.readLine()).mid(2).trimmed();
}

/// Shows Markdown with room between its paragraphs, pictures that fit, and headings that links can reach.
class PageView : public QTextBrowser {
protected:
    void doSetSource(const QUrl& address, QTextDocument::ResourceType type) override {
        document()->setLayoutEnabled(false); // Otherwise each cell that is read lays its whole table out again.
        QTextBrowser::doSetSource(address, type);
        for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
            dress(block);
        }
        for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
            if (auto* table = qobject_cast<QTextTable*>(frame)) {
                dressTable(*table);
            }
        }
        document()->setLayoutEnabled(true);
        scrollToAnchor(address.fragment());
    }

private:
    static void dressTable(QTextTable& table) {
        QTextTableFormat format = table.format();
        format.setBorderCollapse(true);
        format.setBorderBrush(theme::faded(theme::text, 0.2F));
        format.setCellPadding(6);
        format.setBottomMargin(12);
        table.setFormat(format);
    }

    void dress(const QTextBlock& block) {
        QTextCursor cursor(block);
        QTextBlockFormat format = block.blockFormat();
        if (!cursor.currentTable() && !format.hasProperty(QTextFormat::BlockCodeFence)) {
            format.setTopMargin(format.headingLevel() > 1 ? 20 : 4);
            format.setBottomMargin(block.textList() ? 4 : 10);
            cursor.setBlockFormat(format);
        }
        for (const QTextLayout::FormatRange& range : block.textFormats()) {
            cursor.setPosition(block.position() + range.start);
            cursor.setPosition(cursor.position() + range.length, QTextCursor::KeepAnchor);
            QTextCharFormat own = range.format.isImageFormat() ? fitted(range.format.toImageFormat()) : range.format;
            if (own.isAnchor()) {
                own.setForeground(theme::focus);
            } else if (format.headingLevel() > 0) {
                own.setAnchor(true);
                own.setAnchorNames({block.text().toLower().remove(',').replace(' ', '-')});
            }
            cursor.setCharFormat(own);
        }
    }

    QTextCharFormat fitted(QTextImageFormat picture) {
        constexpr int widestPicture = 720;
        if (const QImage image(":/docs/" + picture.name()); image.width() > widestPicture) {
            QImage smaller = image.scaledToWidth(qRound(widestPicture * devicePixelRatio()), Qt::SmoothTransformation);
            smaller.setDevicePixelRatio(devicePixelRatio());
            picture.setName("smaller:" + picture.name());
            document()->addResource(QTextDocument::ImageResource, picture.name(), smaller);
        }
        return picture;
    }
};

} // namespace

void openManual(QWidget& window, const QString& page) {
    auto* manual = new QWidget(&window, Qt::Window);
    manual->setWindowTitle(uiText("Inbetween manual"));
    manual->setAttribute(Qt::WA_DeleteOnClose);
    auto* contents = new QListWidget;
    contents->setAccessibleName(uiText("Contents"));
    contents->setFixedWidth(220);
    contents->setSpacing(2);
    auto* view = new PageView;
    view->setAccessibleName(uiText("Page"));
    view->setStyleSheet("QTextBrowser { font-size: 14px; padding: 8px; border: none; }");
    auto* row = new QHBoxLayout(manual);
    row->addWidget(contents);
    row->addWidget(view);
    for (const char* name : manualPages) {
        contents->addItem(uiText(titleOfPage(name).toStdString()));
    }
    const auto show = [view](const QString& name) { view->setSource(QUrl("qrc" + fileOfPage(name))); };
    QObject::connect(contents, &QListWidget::currentRowChanged, view,
                     [show](int place) { show(manualPages.at(std::max(place, 0))); });
    QObject::connect(view, &QTextBrowser::sourceChanged, contents, [contents](const QUrl& address) {
        const QSignalBlocker quiet(contents);
        contents->setCurrentRow(static_cast<int>(std::ranges::find(manualPages, address.fileName().section('.', 0, 0)) -
                                                 manualPages.begin()));
    });
    manual->resize(1040, 700);
    show(page);
    manual->show();
}

} // namespace inbetween
