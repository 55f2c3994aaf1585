#pragma once

#include "ui/widgets/theme.h"

#include <QGridLayout>
#include <QToolButton>

namespace inbetween {

/// Buttons in a column, which becomes two where the window is too low for one.
class ToolColumn : public QWidget {
public:
    explicit ToolColumn(QList<QToolButton*> buttons) : buttons_(std::move(buttons)), grid_(new QGridLayout(this)) {
        grid_->setContentsMargins(theme::gap, 0, theme::gap, 0);
        grid_->setSpacing(theme::gap);
        grid_->setAlignment(Qt::AlignTop);
        std::ranges::for_each(buttons_, [](QToolButton* button) { button->setIconSize({20, 20}); });
        arrange(count());
        setMinimumHeight(heightFor((count() + 1) / 2));
    }

protected:
    void resizeEvent(QResizeEvent* /*event*/) override {
        arrange(height() < heightFor(count()) ? (count() + 1) / 2 : count());
    }

private:
    int count() const { return static_cast<int>(buttons_.size()); }
    int heightFor(int rows) const { return rows * (buttons_.front()->sizeHint().height() + theme::gap) - theme::gap; }

    void arrange(int rows) {
        const bool differs = std::exchange(rows_, rows) != rows;
        for (int index = 0; differs && index < count(); ++index) {
            grid_->removeWidget(buttons_[index]);
            grid_->addWidget(buttons_[index], index % rows, index / rows);
        }
    }

    QList<QToolButton*> buttons_;
    QGridLayout* grid_;
    int rows_ = 0;
};

} // namespace inbetween
