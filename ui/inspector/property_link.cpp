#include "ui/inspector/property_link.h"

#include "core/evaluate/values.h"
#include "ui/session/display.h"

namespace inbetween {

QString PropertyLink::label() const {
    return channelLabel(session->document(), channel);
}

Value PropertyLink::stored() const {
    return session->document().findFeature(channel)->settings.get(*property);
}

Vec4 PropertyLink::numbers() const {
    return numbersAt(session->document(), session->request(), channel);
}

Invocation PropertyLink::setting(SetValue::Given given, std::string text) const {
    return {SetValue{targets(), std::move(given), std::move(text)}, translate("Change %1", label().toStdString())};
}

} // namespace inbetween
