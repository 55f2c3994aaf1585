#include "ui/inspector/key_button.h"

#include "core/commands/shots/links.h"
#include "core/edit/links/links.h"
#include "core/edit/values.h"
#include "ui/inspector/driver_editors.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QAbstractButton>
#include <QMenu>
#include <QPaintEvent>
#include <QPainter>

#include <utility>

namespace inbetween {
namespace {

KeyState stateOf(const PropertyLink& link) {
    return keyStateOf(link.session->document(), link.session->context(), link.channel);
}

using Keying = ChangeKeying::Action;

void changeKeying(const PropertyLink& link, Keying action) {
    constexpr std::array names{translatable("Key %1"), translatable("Remove key of %1"),
                               translatable("Remove all keys of %1"), translatable("Reset %1")};
    link.session->perform({ChangeKeying{link.targets(), action},
                           translate(names.at(static_cast<std::size_t>(action)), link.label().toStdString())});
}

class KeyButton : public QAbstractButton {
public:
    void show(KeyState state) {
        const std::array tips{uiText("Set a key"), uiText("Animated. Click to set a key here"),
                              uiText("Keyed here. Click to remove the key"),
                              uiText("Changed but not keyed. Click to keep it"),
                              uiText("Driven. Change it to set a driven key")};
        setToolTip(tips.at(static_cast<std::size_t>(state)));
        if (std::exchange(state_, state) != state) {
            update();
        }
    }

protected:
    void paintEvent(QPaintEvent*) override {
        constexpr std::array colours{theme::dimText, theme::animated, theme::keyedHere, theme::changed, theme::driven};
        const QColor colour = colours.at(static_cast<std::size_t>(state_));
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.translate(QRectF(rect()).center());
        painter.rotate(45);
        painter.setPen(QPen(underMouse() ? theme::text : colour, 1.25));
        painter.setBrush(
            theme::faded(colour, std::array{0.0F, 0.25F, 1.0F, 0.6F, 0.6F}.at(static_cast<std::size_t>(state_))));
        painter.drawRect(QRectF(-3.5, -3.5, 7, 7));
    }

private:
    KeyState state_ = KeyState::Still;
};

} // namespace

Editor makeKeyButton(const PropertyLink& link) {
    auto* button = new KeyButton;
    button->setAccessibleName(uiText("Key %1", link.label()));
    button->setFixedSize(20, theme::rowHeight);
    button->setFocusPolicy(Qt::NoFocus);
    button->setAttribute(Qt::WA_Hover);
    QObject::connect(button, &KeyButton::clicked, button, [link] {
        const bool keyed = stateOf(link) == KeyState::KeyedHere;
        changeKeying(link, keyed ? Keying::RemoveKey : Keying::Key);
    });
    return {button, [=] { button->show(stateOf(link)); }};
}

void fillPropertyMenu(QMenu& menu, const PropertyLink& link) {
    if (isOverridden(link.session->document(), link.channel)) {
        menu.addAction(uiText("Revert to the source"), [link] { link.session->perform(RevertValue{{link.channel}}); });
        menu.addSeparator();
    }
    if (link.property->keyable()) {
        menu.addAction(uiText("Set key"), [link] { changeKeying(link, Keying::Key); });
        if (stateOf(link) == KeyState::KeyedHere) {
            menu.addAction(uiText("Remove key"), [link] { changeKeying(link, Keying::RemoveKey); });
        }
        if (link.session->layer().find(link.channel)) {
            menu.addAction(uiText("Remove all keys"), [link] { changeKeying(link, Keying::RemoveAllKeys); });
        }
        menu.addAction(uiText("Reset"), [link] { changeKeying(link, Keying::Reset); });
        menu.addSeparator();
        fillDriverMenu(menu, link);
    }
}

} // namespace inbetween
