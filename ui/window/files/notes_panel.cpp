#include "ui/window/files/notes_panel.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QPlainTextEdit>

namespace inbetween {

namespace {

QString lengthText(float metres) {
    if (metres < 0.01F) {
        return uiText("%1 mm", QString::number(1000 * metres, 'g', 2));
    }
    return metres < 1 ? uiText("%1 cm", QString::number(100 * metres, 'g', 2))
                      : uiText("%1 m", QString::number(metres, 'f', metres < 10 ? 1 : 0));
}

} // namespace

NotesPanel::NotesPanel()
    : title_(plainLabel({})), body_(new QPlainTextEdit), spaceRows_(new QWidget), size_(plainLabel({}, "hint")) {
    const auto choose = [this](SourceSpace chosen) {
        if (chosen != space_) {
            std::function<void(const SourceSpace&)>{onChoice_}(chosen); // The call replaces it.
        }
    };
    unit_ = comboBox({}, [this, choose](int index) { choose({unit_->itemData(index).toFloat(), space_.up}); });
    up_ = comboBox({"X", "Y", "Z"}, [this, choose](int axis) { choose({space_.metres, axis}); });
    unit_->setAccessibleName(uiText("Unit"));
    unit_->setToolTip(uiText("The file does not say how long its unit is, so this starts as a guess"));
    up_->setAccessibleName(uiText("Up axis"));
    up_->setToolTip(uiText("The file does not say which way is up, so this starts as a guess"));
    size_->setAccessibleName(uiText("Model size"));
    auto* form = new QFormLayout(spaceRows_);
    form->setContentsMargins(0, 0, 0, 0);
    form->setVerticalSpacing(theme::gap);
    form->addRow(uiText("Unit"), unit_);
    form->addRow(uiText("Up"), up_);
    form->addRow(size_);
    spaceRows_->hide();

    title_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    title_->hide();
    body_->setAccessibleName(uiText("Notes text"));
    body_->setReadOnly(true);
    body_->setFocusPolicy(Qt::ClickFocus);
    body_->setMinimumHeight(theme::rowHeight);
    body_->setPlaceholderText(uiText("What an import or an export leaves out is listed here."));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(2 * theme::gap, theme::gap, 2 * theme::gap, theme::gap);
    column->setSpacing(theme::gap);
    column->addWidget(title_);
    column->addWidget(spaceRows_);
    column->addWidget(body_, 1);
}

void NotesPanel::report(const QString& title, const QStringList& lines) {
    withdrawSpace();
    title_->setText(title);
    title_->show();
    body_->setPlaceholderText(uiText("Nothing was left out."));
    body_->setPlainText(lines.join("\n\n"));
    if (!lines.empty()) {
        onNews();
    }
}

void NotesPanel::offerSpace(const SourceSpace& space, const Vec3& size,
                            std::function<void(const SourceSpace&)> onChoice) {
    space_ = space;
    onChoice_ = std::move(onChoice);
    unit_->clear();
    std::ranges::for_each(sourceUnits,
                          [this](const SourceUnit& unit) { unit_->addItem(uiText(unit.label), unit.metres); });
    if (unit_->findData(space.metres) < 0) {
        unit_->addItem(lengthText(space.metres), space.metres);
    }
    unit_->setCurrentIndex(unit_->findData(space.metres));
    up_->setCurrentIndex(space.up);
    size_->setText(uiText("%1 tall, %2 across", lengthText(size.y()), lengthText(std::max(size.x(), size.z()))));
    spaceRows_->show();
    onNews();
}

void NotesPanel::withdrawSpace() {
    spaceRows_->hide();
    onChoice_ = [](const SourceSpace&) {};
}

} // namespace inbetween
