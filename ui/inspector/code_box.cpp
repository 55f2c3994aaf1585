#include "ui/inspector/code_box.h"

#include "core/base/expression.h"
#include "core/procedural/grammar.h"
#include "core/procedural/pattern.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text.h"
#include "ui/widgets/text_box.h"

#include <QFontDatabase>
#include <QLabel>
#include <QTextBlock>
#include <QTimer>

#include <utility>

namespace inbetween {
namespace {

class CodeBox : public TextBox {
public:
    /// `read` throws an Error for a text that has a mistake.
    CodeBox(PropertyLink link, const QString& name, void (*read)(const std::string&))
        : link_(std::move(link)), read_(read) {
        setObjectName(name.toLower() + " box");
        setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
        setTabChangesFocus(true);
        setFixedHeight(168);
        problem_->setAccessibleName(uiText("%1 problem", name));
        problem_->setWordWrap(true);
        problem_->hide();
        pause_.setSingleShot(true);
        connect(&pause_, &QTimer::timeout, this, [this] { store(); });
        connect(this, &QPlainTextEdit::textChanged, this, [this] {
            markMistake();
            pause_.start(400);
        });
    }

    Editor editor() {
        return {inColumn({this, problem_}), [this] {
                    const QString text = toQt(std::get<std::string>(link_.stored()));
                    if (std::exchange(stored_, text) != text && toPlainText() != text) {
                        setPlainText(text);
                    }
                }};
    }

protected:
    void focusOutEvent(QFocusEvent* event) override {
        QPlainTextEdit::focusOutEvent(event);
        // A click may go on to select something else. Otherwise it waits, in case the inspector is replacing its rows.
        QMetaObject::invokeMethod(
            this, [this] { store(); },
            event->reason() == Qt::MouseFocusReason ? Qt::DirectConnection : Qt::QueuedConnection);
    }

private:
    void store() {
        if (toPlainText() != stored_ && link_.session->document().findProperty(link_.channel) == link_.property) {
            link_.set(toPlainText().toStdString());
        }
    }

    void markMistake() try {
        read_(toPlainText().toStdString());
        setExtraSelections({});
        problem_->hide();
    } catch (const TextError& error) {
        // All that comes before a mistake is ASCII, so its column counts characters too.
        const QTextBlock line = document()->findBlockByNumber(error.line - 1);
        QTextEdit::ExtraSelection mark{QTextCursor(line), {}};
        mark.cursor.movePosition(QTextCursor::NextCharacter, QTextCursor::MoveAnchor,
                                 std::min(error.column - 1, line.length() - 2));
        mark.cursor.movePosition(QTextCursor::NextCharacter, QTextCursor::KeepAnchor);
        mark.cursor.movePosition(QTextCursor::EndOfWord, QTextCursor::KeepAnchor);
        mark.format.setBackground(theme::faded(theme::warning, 0.5F));
        setExtraSelections({mark});
        problem_->setText(error.what());
        problem_->show();
    } catch (const Error&) {
        setExtraSelections({});
        problem_->hide(); // A fault with no place shows above the settings.
    }

    PropertyLink link_;
    void (*read_)(const std::string&);
    QLabel* problem_ = plainLabel({}, "problem");
    QString stored_;
    QTimer pause_;
};

} // namespace

Editor makeExpressionBox(const PropertyLink& link) {
    auto* box = new CodeBox(link, uiText("Expression"), [](const std::string& text) { const Pattern checked(text); });
    box->setPlaceholderText("colour = mix(colour, colour2, noise(position*scale))");
    return box->editor();
}

Editor makeRulesBox(const PropertyLink& link) {
    return (new CodeBox(link, uiText("Rules"), [](const std::string& text) { const Grammar checked(text); }))->editor();
}

Editor makeWordsBox(const PropertyLink& link) {
    auto* box = new CodeBox(link, uiText("Text"), [](const std::string&) {});
    box->setFont({});
    box->setFixedHeight(64);
    return box->editor();
}

} // namespace inbetween
