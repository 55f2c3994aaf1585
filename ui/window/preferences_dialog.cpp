#include "ui/window/preferences_dialog.h"

#include "ui/state/preferences.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/number_field.h"
#include "ui/widgets/text.h"
#include "ui/window/keymap_page.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>
#include <QTabWidget>

namespace inbetween {
namespace {

template <class T>
void prefer(T Preferences::* setting, std::type_identity_t<T> value) {
    Preferences preferences;
    preferences.*setting = std::move(value);
    preferences.save();
}

class GeneralPage : public QWidget {
public:
    GeneralPage() {
        form_->setSpacing(2 * theme::gap);
        addInterface();
        addHeading(uiText("Navigation"));
        addChoice(uiText("Middle button"), {uiText("Orbits; with Shift, pans"), uiText("Pans; with Shift, orbits")},
                  now_.middleButtonPans ? 1 : 0, [](int place) { prefer(&Preferences::middleButtonPans, place == 1); });
        addNumber(uiText("Orbit speed"), {"", 2, 0.01, 0.1, 10}, now_.orbitSpeed,
                  [](double speed) { prefer(&Preferences::orbitSpeed, static_cast<float>(speed)); });
        addSwitch(uiText("Zoom to the cursor"), &Preferences::zoomsToCursor);
        addSwitch(uiText("Reverse the wheel"), &Preferences::invertsZoom);
        addHeading(uiText("Saving"));
        addNumber(uiText("Backups to keep"), {"", 0, 0.1, 1, 1000}, static_cast<double>(now_.backups),
                  [](double count) { prefer(&Preferences::backups, static_cast<std::size_t>(count)); });
    }

private:
    void addInterface() {
        addHeading(uiText("Interface"));
        QLabel* later = plainLabel(uiText("This takes effect when Inbetween next starts."), "hint");
        QStringList names{uiText("As the system")};
        QStringList codes{""};
        for (const Language& language : languages) {
            names << toQt(language.name);
            codes << toQt(language.code);
        }
        addChoice(uiText("Language"), names, static_cast<int>(codes.indexOf(now_.language)), [codes, later](int place) {
            prefer(&Preferences::language, codes[place]);
            later->show();
        });
        const QList<double> scales{0.8, 0.9, 1, 1.1, 1.25, 1.5, 1.75, 2};
        names.clear();
        std::ranges::transform(scales, std::back_inserter(names),
                               [](double own) { return shortNumber(100 * own) + "%"; });
        addChoice(uiText("Interface scale"), names, static_cast<int>(scales.indexOf(now_.scale)),
                  [scales, later](int place) {
                      prefer(&Preferences::scale, scales[place]);
                      later->show();
                  });
        form_->addRow("", later);
        later->hide();
    }

    void addHeading(const QString& text) {
        QLabel* heading = plainLabel(text);
        heading->setStyleSheet("font-weight: 600; padding-top: 8px");
        form_->addRow(heading);
    }

    void addChoice(const QString& label, const QStringList& items, int place,
                   const std::function<void(int)>& onChoice) {
        QComboBox* box = comboBox(items, onChoice);
        box->setAccessibleName(label);
        box->setCurrentIndex(place);
        form_->addRow(label, box);
    }

    void addNumber(const QString& label, const NumberField::Format& format, double value,
                   const std::function<void(double)>& onNumber) {
        auto* field = new NumberField(format);
        field->setAccessibleName(label);
        field->setValue(value);
        connect(field, &NumberField::entered, field, onNumber);
        form_->addRow(label, field);
    }

    void addSwitch(const QString& label, bool Preferences::* setting) {
        auto* box = new QCheckBox(label);
        box->setChecked(now_.*setting);
        connect(box, &QCheckBox::clicked, box, [setting](bool on) { prefer(setting, on); });
        form_->addRow("", box);
    }

    Preferences now_;
    QFormLayout* form_ = new QFormLayout(this);
};

} // namespace

void openPreferences(QWidget& window, Actions& actions, PreferencesPage page) {
    auto* dialog = new QDialog(&window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(uiText("Preferences"));
    auto* pages = new QTabWidget;
    pages->setDocumentMode(true);
    pages->addTab(new GeneralPage, uiText("General"));
    pages->addTab(makeKeymapPage(actions), uiText("Keyboard shortcuts"));
    pages->setCurrentIndex(static_cast<int>(page));
    inColumn({pages, inRow({nullptr, pushButton(uiText("Close"), [dialog] { dialog->accept(); })}, 8)}, dialog);
    dialog->resize(560, 560);
    dialog->open();
}

} // namespace inbetween
