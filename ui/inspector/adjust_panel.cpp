#include "ui/inspector/adjust_panel.h"

#include "ui/session/display.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDockWidget>
#include <QFormLayout>
#include <QLabel>

namespace inbetween {
namespace {

class AdjustPanel : public QFrame {
public:
    explicit AdjustPanel(Workspace& workspace) : session_(&workspace.session) {
        setObjectName("section");
        setAccessibleName(uiText("Last command"));
        inColumn({}, this);
        hide();
        session_->watch(this, Change::History, [this] { refresh(); });
        workspace.actions.add({"edit.adjust",
                               uiText("Adjust the last command"),
                               {},
                               [this] { startTyping(); },
                               [this] { return !shownArguments().empty(); },
                               {},
                               uiText("The last command has nothing to adjust.")});
    }

private:
    std::vector<const Property*> shownArguments() const {
        std::vector<const Property*> shown;
        if (session_->canAdjust()) {
            const Settings& arguments = session_->lastCommand()->arguments;
            for (const Property& property : arguments.schema().properties) {
                arguments.shows(property) ? shown.push_back(&property) : void();
            }
        }
        return shown;
    }

    void refresh() {
        const std::vector<const Property*> shown = shownArguments();
        if (std::exchange(shown_, shown) != shown) {
            rebuild();
        }
        if (!shown.empty()) {
            arguments_ = session_->lastCommand()->arguments;
            title_->setText(toQt(session_->lastCommand()->title()));
            std::ranges::for_each(refreshers_, [](const std::function<void()>& own) { own(); });
        }
        setVisible(!shown.empty());
    }

    void rebuild() {
        refreshers_.clear();
        if (page_) {
            page_->hide();
            page_->deleteLater(); // One of its fields may be what is running.
        }
        page_ = new QWidget;
        auto* form = new QFormLayout(page_);
        form->setContentsMargins(2 * theme::gap, 2 * theme::gap, 2 * theme::gap, 2 * theme::gap);
        form->setVerticalSpacing(theme::gap);
        title_ = plainLabel({});
        title_->setStyleSheet("font-weight: 600");
        form->addRow(inRow({title_, nullptr, plainLabel(uiText("Last command"), "hint")}));
        for (const Property* property : shown_) {
            QLabel* label = plainLabel(uiText(property->label));
            label->setMinimumWidth(80);
            label->setToolTip(plainTip(uiText(property->tip)));
            if (property->is<bool>()) {
                form->addRow(label, switchFor(*property));
            } else {
                form->addRow(label, property->choices.empty() ? fieldsFor(*property) : listFor(*property));
            }
        }
        layout()->addWidget(page_);
    }

    /// A field of an earlier command may still send a value as it loses the focus.
    void adjust(const Property& property, const std::function<Settings(const Settings&)>& changed) {
        if (std::ranges::count(shown_, &property) > 0) {
            arguments_ = changed(*arguments_);
            session_->runAdjustment(*arguments_);
        }
    }

    static QString nameOf(const Property& property, const QString& component = {}) {
        return uiText("Adjust %1 %2", uiText(property.label), component).trimmed();
    }

    QWidget* switchFor(const Property& property) {
        auto* box = new QCheckBox;
        box->setFocusPolicy(Qt::NoFocus);
        box->setAccessibleName(nameOf(property));
        connect(box, &QCheckBox::clicked, this, [this, &property](bool on) {
            adjust(property, [&](const Settings& own) { return own.with(property, on); });
        });
        refreshers_.emplace_back(
            [this, box, &property] { box->setChecked(std::get<bool>(arguments_->get(property))); });
        return box;
    }

    QWidget* listFor(const Property& property) {
        QStringList labels;
        std::ranges::transform(property.choices, std::back_inserter(labels),
                               [](const Choice& choice) { return uiText(choice.label); });
        QComboBox* box = comboBox(labels, [this, &property](int place) {
            adjust(property, [&](const Settings& own) { return own.with(property, place); });
        });
        box->setAccessibleName(nameOf(property));
        refreshers_.emplace_back(
            [this, box, &property] { box->setCurrentIndex(std::get<int>(arguments_->get(property))); });
        return box;
    }

    QWidget* fieldsFor(const Property& property) {
        NumberField::Format format = formatOf(property);
        double factor = property.displayFactor();
        if (property.unit == Unit::Metres && property.minimum > 0 && property.minimum < 0.001F) { // A tolerance.
            factor = 1000;
            format = {" mm", 2, 0.05, factor * format.minimum, factor * format.maximum};
        }
        QWidget* row = inRow({});
        row->layout()->setSpacing(2);
        const auto shown = std::make_shared<Vec4>(Vec4::Zero());
        for (int component = 0; component < property.shownComponents(); ++component) {
            auto* field = new NumberField(format);
            field->setAccessibleName(nameOf(property, componentLabel(property, component)));
            field->setAccent(property.components > 1 ? theme::axes.at(component) : QColor());
            row->layout()->addWidget(field);
            const auto take = [=, this, &property] {
                (*shown)[component] = static_cast<float>(field->value() / factor);
                adjust(property, [&](const Settings& own) {
                    return own.withNumbers(property, 0, property.fromReadable(*shown));
                });
            };
            connect(field, &NumberField::scrubbed, this, take);
            connect(field, &NumberField::entered, this, take);
            connect(field, &NumberField::cancelled, this, take);
            refreshers_.emplace_back([=, this, &property] {
                *shown = property.readable(arguments_->numbers(property), *shown);
                field->setValue((*shown)[component] * factor);
            });
        }
        return row;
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
    std::optional<Settings> arguments_; ///< As the fields have them, which may be ahead of the document.
    std::vector<std::function<void()>> refreshers_;
    QWidget* page_ = nullptr;
    QLabel* title_ = nullptr;
};

} // namespace

QWidget* makeAdjustPanel(Workspace& workspace) {
    return new AdjustPanel(workspace);
}

} // namespace inbetween
