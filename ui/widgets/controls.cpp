#include "ui/widgets/controls.h"

#include "ui/widgets/text.h"

#include <QComboBox>
#include <QDropEvent>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>
#include <QMimeData>
#include <QPushButton>
#include <QWindow>

namespace inbetween {
namespace {

class WrappingRow : public QWidget {
public:
    explicit WrappingRow(std::initializer_list<QWidget*> groups) : groups_(groups) {
        std::ranges::for_each(groups, [this](QWidget* group) { group->setParent(this); });
        arrange();
    }

    QSize minimumSizeHint() const override {
        const QWidget* widest =
            std::ranges::max(groups_, {}, [](const QWidget* own) { return own->sizeHint().width(); });
        return {widest->sizeHint().width() + 2 * theme::gap, height()};
    }

protected:
    bool event(QEvent* event) override {
        if (event->type() == QEvent::Resize || event->type() == QEvent::LayoutRequest) {
            arrange();
        }
        return QWidget::event(event);
    }

private:
    void arrange() {
        int line = 0;
        std::ranges::for_each(groups_,
                              [&](const QWidget* group) { line = std::max(line, group->sizeHint().height()); });
        QPoint next(theme::gap, theme::gap);
        for (QWidget* group : groups_) {
            const int wanted = group->sizeHint().width();
            if (next.x() > theme::gap && next.x() + wanted + theme::gap > width()) {
                next = {theme::gap, next.y() + line};
            }
            group->setGeometry(group == groups_.back() ? width() - wanted - theme::gap : next.x(), next.y(), wanted,
                               line);
            next.rx() += wanted + theme::gap;
        }
        setFixedHeight(next.y() + line + theme::gap);
    }

    std::vector<QWidget*> groups_;
};

QWidget* laidOut(QBoxLayout::Direction direction, std::initializer_list<QWidget*> widgets, int margin, int spacing,
                 QWidget* holder) {
    holder = holder ? holder : new QWidget;
    auto* layout = new QBoxLayout(direction, holder);
    layout->setContentsMargins(margin, margin, margin, margin);
    layout->setSpacing(spacing);
    for (QWidget* widget : widgets) {
        if (widget) {
            layout->addWidget(widget);
        } else {
            layout->addStretch(1);
        }
    }
    return holder;
}

/// Qt's own runs a second event loop for as long as its menu is open.
struct MenuButton : QToolButton {
    void mousePressEvent(QMouseEvent*) override { menu()->popup(mapToGlobal(rect().bottomLeft())); }
};

struct SteadyComboBox : QComboBox {
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

/// Gives the keyboard back to the editor on Enter or Escape.
struct FieldLeaver : QObject {
    FieldLeaver(QLineEdit& field, std::function<void()> left) : QObject(&field), onLeft(std::move(left)) {
        field.installEventFilter(this);
    }

    bool eventFilter(QObject* watched, QEvent* event) override {
        auto* field = qobject_cast<QLineEdit*>(watched);
        if (!field) {
            return false; // It is being destroyed.
        }
        if (event->type() == QEvent::FocusOut && static_cast<QFocusEvent*>(event)->reason() != Qt::PopupFocusReason) {
            onLeft();
        }
        const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
        while (key == Qt::Key_Escape && field->isUndoAvailable()) {
            field->undo();
        }
        const bool leaves = key == Qt::Key_Escape || key == Qt::Key_Return || key == Qt::Key_Enter;
        if (leaves) {
            leaveField(*field);
        }
        return leaves;
    }

    std::function<void()> onLeft;
};

} // namespace

void leaveField(QWidget& field) {
    field.window()->setFocus();
}

QWidget* inRow(std::initializer_list<QWidget*> widgets, int margin, QWidget* holder) {
    return laidOut(QBoxLayout::LeftToRight, widgets, margin, theme::gap, holder);
}

QWidget* inWrappingRow(std::initializer_list<QWidget*> groups) {
    return new WrappingRow(groups);
}

QWidget* inColumn(std::initializer_list<QWidget*> widgets, QWidget* holder) {
    return laidOut(QBoxLayout::TopToBottom, widgets, 0, 0, holder);
}

QToolButton* iconButton(const QString& icon, const QString& tip, const std::function<void()>& onClick) {
    auto* button = new QToolButton;
    button->setIcon(theme::icon(icon));
    button->setToolTip(tip);
    button->setAccessibleName(tip);
    button->setFocusPolicy(Qt::NoFocus);
    QObject::connect(button, &QToolButton::clicked, button, onClick);
    return button;
}

QToolButton* menuButton(const QString& text, const QString& tip, const std::function<void(QMenu&)>& fill) {
    auto* button = new MenuButton;
    auto* menu = new QMenu(button);
    menu->setAttribute(Qt::WA_NoMouseReplay); // A click on the button closes the menu, and does not open it again.
    button->setText(text);
    button->setToolTip(tip);
    button->setAccessibleName(tip);
    button->setFocusPolicy(Qt::NoFocus);
    button->setPopupMode(QToolButton::InstantPopup);
    button->setMenu(menu);
    QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, fill] {
        menu->clear();
        qDeleteAll(menu->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
        fill(*menu);
    });
    return button;
}

QPushButton* pushButton(const QString& text, const std::function<void()>& onClick) {
    auto* button = new QPushButton(text);
    button->setAutoDefault(false);
    QObject::connect(button, &QPushButton::clicked, button, onClick);
    return button;
}

QComboBox* comboBox(const QStringList& items, const std::function<void(int)>& onChoice) {
    auto* box = new SteadyComboBox;
    box->addItems(items);
    box->setFocusPolicy(Qt::NoFocus);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(10);
    QObject::connect(box, &QComboBox::activated, box, onChoice);
    return box;
}

QLineEdit* searchField(const QString& prompt, const std::function<void(const QString&)>& onChange) {
    auto* field = new QLineEdit;
    field->setPlaceholderText(prompt);
    field->setAccessibleName(prompt);
    field->setClearButtonEnabled(true);
    field->setFocusPolicy(Qt::ClickFocus);
    new FieldLeaver(*field, [] {});
    QObject::connect(field, &QLineEdit::textChanged, field, onChange);
    return field;
}

void onTextEntered(QLineEdit& field, const std::function<void(const QString&)>& onText) {
    field.setFocusPolicy(Qt::ClickFocus);
    new FieldLeaver(field, [&field, onText] {
        if (field.isUndoAvailable()) {
            const QString text = field.text();
            field.setText(text); // Forgets the typing.
            onText(text);
        }
    });
}

void editInPlace(QWidget& parent, const QRect& place, const QString& text,
                 const std::function<void(const QString&)>& onText) {
    auto* field = new QLineEdit(text, &parent);
    onTextEntered(*field, onText);
    new FieldLeaver(*field, [field] { field->deleteLater(); });
    field->setGeometry(place);
    field->selectAll();
    field->show();
    field->setFocus();
}

void popUpMenu(QWidget& parent, const QPoint& global, const std::function<void(QMenu&)>& fill) {
    auto* menu = new QMenu(&parent);
    fill(*menu);
    if (menu->isEmpty()) {
        delete menu;
        return;
    }
    QObject::connect(menu, &QMenu::aboutToHide, menu, &QObject::deleteLater);
    menu->popup(global);
}

void onFileDropped(QWidget& widget, const std::function<void(const QString&)>& onFile) {
    struct Filter : QObject {
        bool eventFilter(QObject*, QEvent* event) override {
            auto* drop = dynamic_cast<QDropEvent*>(event);
            if (!drop || !drop->mimeData()->hasUrls()) {
                return false;
            }
            drop->acceptProposedAction();
            if (event->type() == QEvent::Drop) {
                take(drop->mimeData()->urls().front().toLocalFile());
            }
            return true;
        }

        std::function<void(const QString&)> take;
    };
    auto* filter = new Filter;
    filter->take = onFile;
    filter->setParent(&widget);
    widget.installEventFilter(filter);
    widget.setAcceptDrops(true);
}

void onContextMenu(QWidget& widget, const std::function<void(QMenu&)>& fill) {
    widget.setContextMenuPolicy(Qt::CustomContextMenu);
    QObject::connect(&widget, &QWidget::customContextMenuRequested, &widget,
                     [&widget, fill](const QPoint& at) { popUpMenu(widget, widget.mapToGlobal(at), fill); });
}

void addChoice(QMenu& menu, const QString& text, bool checked, const std::function<void()>& onChoice) {
    QAction* action = menu.addAction(plainCaption(text), onChoice);
    action->setCheckable(true);
    action->setChecked(checked);
}

void letInputThrough(QWindow& window) {
    window.setFlags(Qt::WindowTransparentForInput | Qt::WindowDoesNotAcceptFocus);
    // Qt 6.4 ignores that flag on Wayland, where a mask limits the input and not the picture.
    if (QGuiApplication::platformName().startsWith("wayland")) {
        window.setMask(QRegion(-1, -1, 1, 1));
    }
}

} // namespace inbetween
