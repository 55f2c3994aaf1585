#include "ui/inspector/adjust_panel.h"

#include "ui/inspector/argument_form.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/number_field.h"
#include "ui/widgets/text.h"

#include <QDockWidget>
#include <QLabel>

namespace inbetween {
namespace {

class AdjustPanel : public QFrame {
public:
    explicit AdjustPanel(Workspace& workspace) : session_(&workspace.session) {
        setObjectName("section");
        setAccessibleName(uiText("Last command"));
        title_->setStyleSheet("font-weight: 600");
        inColumn({inRow({title_, nullptr, plainLabel(uiText("Last command"), "hint")}, 2 * theme::gap)}, this);
        hide();
        session_->watch(this, Change::History, [this] { refresh(); });
        workspace.actions.add({"edit.adjust",
                               uiText("Adjust the last command"),
                               {},
                               [this] { startTyping(); },
                               [this] { return !adjustable().empty(); },
                               {},
                               uiText("The last command has nothing to adjust.")});
    }

private:
    std::vector<const Property*> adjustable() const {
        return session_->canAdjust() ? shownArguments(session_->lastCommand()->arguments)
                                     : std::vector<const Property*>();
    }

    void refresh() {
        const std::vector<const Property*> shown = adjustable();
        if (std::exchange(shown_, shown) != shown) {
            rebuild();
        }
        if (!shown.empty()) {
            title_->setText(toQt(session_->lastCommand()->title()));
            page_->showValues(session_->lastCommand()->arguments);
        }
        setVisible(!shown.empty());
    }

    void rebuild() {
        if (ArgumentForm* earlier = std::exchange(page_, nullptr)) {
            earlier->hide();
            earlier->deleteLater(); // One of its fields may be what is running.
        }
        if (!shown_.empty()) {
            page_ = new ArgumentForm(*session_, session_->lastCommand()->arguments, [this](const Settings& changed) {
                // A field of an earlier command may still send a value as it loses the focus.
                if (page_ && &changed.schema() == &page_->arguments().schema()) {
                    session_->runAdjustment(changed);
                }
            });
            layout()->addWidget(page_);
        }
    }

    void startTyping() {
        for (QWidget* holder = parentWidget(); holder; holder = holder->parentWidget()) {
            if (qobject_cast<QDockWidget*>(holder)) {
                holder->show();
                holder->raise();
            }
        }
        if (auto* field = page_->findChild<NumberField*>()) {
            field->setFocus(Qt::TabFocusReason);
        }
    }

    EditorSession* session_;
    std::vector<const Property*> shown_;
    ArgumentForm* page_ = nullptr;
    QLabel* title_ = plainLabel({});
};

} // namespace

QWidget* makeAdjustPanel(Workspace& workspace) {
    return new AdjustPanel(workspace);
}

} // namespace inbetween
