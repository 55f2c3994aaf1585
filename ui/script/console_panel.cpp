#include "ui/script/console_panel.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/text.h"
#include "ui/widgets/text_box.h"

#include <QFontDatabase>
#include <QKeyEvent>
#include <QScrollBar>
#include <QTextBlock>

namespace inbetween {
namespace {

class Transcript : public QPlainTextEdit {
public:
    explicit Transcript(Workspace& workspace) {
        setAccessibleName(uiText("Console output"));
        setReadOnly(true);
        setMaximumBlockCount(5000);
        setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
        setPlaceholderText(uiText("Type Python below, such as: project.run(\"add.mesh.cube\")"));
        connect(
            &workspace.session, &EditorSession::printed, this,
            [this, &workspace] { add(toQt(workspace.scripts.interpreter.takePrinted()), theme::text); },
            Qt::QueuedConnection);
    }

    void add(const QString& text, const QColor& colour) {
        constexpr qsizetype mostAtOnce = 100'000;
        QTextCursor end(document());
        end.movePosition(QTextCursor::End);
        QTextCharFormat format;
        format.setForeground(colour);
        end.insertText(text.right(mostAtOnce), format);
        verticalScrollBar()->setValue(verticalScrollBar()->maximum());
    }

    /// On a line of its own.
    void addLine(const QString& text, const QColor& colour) {
        add((document()->lastBlock().length() > 1 ? "\n" : "") + text + "\n", colour);
    }
};

/// Enter runs what is typed, unless a block is still open. Tab completes, and the arrows go through earlier lines.
class Prompt : public TextBox {
public:
    Prompt(Workspace& workspace, Transcript& transcript) : workspace_(&workspace), transcript_(&transcript) {
        setAccessibleName(uiText("Console input"));
        setFont(transcript.font());
        setLineWrapMode(NoWrap);
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setPlaceholderText(uiText("Enter: run · Shift+Enter: another line · Tab: complete · Up: earlier lines"));
        connect(this, &QPlainTextEdit::blockCountChanged, this, [this] { fitLines(); });
        fitLines();
    }

protected:
    bool event(QEvent* event) override {
        if (event->type() == QEvent::ShortcutOverride && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Tab) {
            event->accept();
            return true;
        }
        return QPlainTextEdit::event(event);
    }

    void keyPressEvent(QKeyEvent* event) override {
        const int key = event->key();
        const QString before = textCursor().block().text().left(textCursor().positionInBlock());
        if (key == Qt::Key_Return || key == Qt::Key_Enter) {
            const QString indent =
                before.left(std::ranges::find_if_not(before, [](QChar own) { return own == ' '; }) - before.begin());
            const bool opens = before.trimmed().endsWith(':');
            const bool goesOn = opens || (!indent.isEmpty() && indent != before);
            goesOn || event->modifiers().testFlag(Qt::ShiftModifier)
                ? insertPlainText("\n" + indent + (opens ? "    " : ""))
                : runTyped();
        } else if (key == Qt::Key_Tab) {
            before.trimmed().isEmpty() ? insertPlainText("    ") : complete(before);
        } else if (key == Qt::Key_Up && textCursor().blockNumber() == 0) {
            recall(-1);
        } else if (key == Qt::Key_Down && textCursor().blockNumber() + 1 == blockCount()) {
            recall(1);
        } else if (key == Qt::Key_Escape) {
            workspace_->session.isEditing() ? workspace_->session.cancelEdits() : leaveField(*this);
        } else {
            QPlainTextEdit::keyPressEvent(event);
        }
    }

private:
    void fitLines() { setFixedHeight(std::min(blockCount(), 8) * fontMetrics().lineSpacing() + 4 * theme::gap); }

    void runTyped() {
        const QString source = toPlainText().trimmed();
        clear();
        if (!source.isEmpty()) {
            earlier_.removeAll(source);
            recalled_ = (earlier_ << source).size();
            transcript_->addLine(">>> " + QString(source).replace("\n", "\n... "), theme::focus);
            workspace_->run(workspace_->scripts.typed(source.toStdString()));
        }
    }

    void recall(int step) {
        if (const qsizetype place = recalled_ + step; place >= 0 && place <= earlier_.size()) {
            recalled_ = place;
            setPlainText(earlier_.value(place));
            moveCursor(QTextCursor::End);
        }
    }

    void complete(const QString& start) {
        Scripts& scripts = workspace_->scripts;
        new Job(this,
                [this, &scripts, start, whole = toPlainText(),
                 state = workspace_->session.state()](Progress& progress) mutable -> std::function<void()> {
                    state.context.progress = ProgressSpan(progress);
                    QStringList found;
                    std::ranges::transform(scripts.completions(start.toStdString(), state), std::back_inserter(found),
                                           toQt);
                    return [=, this] { whole == toPlainText() && !found.isEmpty() ? offer(start, found) : void(); };
                });
    }

    /// Adds what all the completions start with. Where that is nothing, it lists them.
    void offer(const QString& start, QStringList found) {
        QString shared = found.front();
        for (const QString& own : found) {
            shared.truncate(std::ranges::mismatch(std::as_const(shared), own).in2 - own.begin());
        }
        insertPlainText(shared.mid(start.size()));
        if (shared.size() <= start.size() && found.size() > 1) {
            const qsizetype word =
                std::max({start.lastIndexOf('.'), start.lastIndexOf('"'), start.lastIndexOf(' ')}) + 1;
            std::ranges::for_each(found, [word](QString& own) { own.remove(0, word); });
            transcript_->addLine(found.join("  "), theme::dimText);
        }
    }

    Workspace* workspace_;
    Transcript* transcript_;
    QStringList earlier_;
    qsizetype recalled_ = 0;
};

} // namespace

QWidget* makeConsolePanel(Workspace& workspace) {
    auto* transcript = new Transcript(workspace);
    auto* prompt = new Prompt(workspace, *transcript);
    QWidget* panel = inColumn({transcript, prompt});
    panel->setFocusProxy(prompt);
    return panel;
}

} // namespace inbetween
