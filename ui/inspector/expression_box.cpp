#include "ui/inspector/expression_box.h"

#include "core/procedural/formula.h"
#include "core/procedural/pattern.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text.h"

#include <QFontDatabase>
#include <QLabel>
#include <QPlainTextEdit>
#include <QTextBlock>
#include <QTimer>

#include <utility>

namespace inbetween {
namespace {

class ExpressionBox : public QPlainTextEdit {
public:
    explicit ExpressionBox(PropertyLink link) : link_(std::move(link)) {
        setObjectName("expression box");
        setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
        setTabChangesFocus(true);
        setFixedHeight(168);
        setPlaceholderText("colour = mix(colour, colour2, noise(position*scale))");
        problem->setAccessibleName("Expression problem");
        problem->setWordWrap(true);
        problem->hide();
        pause_.setSingleShot(true);
        connect(&pause_, &QTimer::timeout, this, [this] { store(); });
        connect(this, &QPlainTextEdit::textChanged, this, [this] {
            markMistake();
            pause_.start(400);
        });
    }

    void refresh() {
        const QString text = toQt(std::get<std::string>(link_.stored()));
        if (std::exchange(stored_, text) != text && toPlainText() != text) {
            setPlainText(text);
        }
    }

    QLabel* problem = plainLabel({}, "problem");

protected:
    void focusOutEvent(QFocusEvent* event) override {
        QPlainTextEdit::focusOutEvent(event);
        // Not at once, so that no edit starts while the inspector is replacing its rows.
        pause_.start(0);
    }

private:
    void store() {
        if (toPlainText() != stored_ && link_.session->document().findProperty(link_.channel) == link_.property) {
            link_.set(toPlainText().toStdString());
        }
    }

    void markMistake() try {
        const Pattern checked(toPlainText().toStdString());
        setExtraSelections({});
        problem->hide();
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
        problem->setText(error.what());
        problem->show();
    }

    PropertyLink link_;
    QString stored_;
    QTimer pause_;
};

} // namespace

Editor makeExpressionBox(const PropertyLink& link) {
    auto* box = new ExpressionBox(link);
    return {inColumn({box, box->problem}), [box] { box->refresh(); }};
}

} // namespace inbetween
