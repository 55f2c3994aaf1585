#pragma once

#include "core/io/formats.h"

#include <QVariantMap>

#include <functional>

class QWidget;

namespace inbetween {

class EditorSession;

/// What the dialog's fields hold, by their names. It can be kept in the settings.
using ModelChoices = QVariantMap;

/// The dialog of File > Export model. It starts from earlier choices, if there are any.
void askForModel(const EditorSession& session, QWidget& window, const ModelChoices& earlier,
                 const std::function<void(const ModelChoices&)>& onAnswer);

/// With no path yet. The clip, the frame and the skeleton are those that the session had when the choices were made.
ModelExport jobOf(const ModelChoices& choices);

/// Such as ".glb", or "_####.obj".
QString endingOf(const ModelChoices& choices);

} // namespace inbetween
