#pragma once

#include "ui/viewport/review/playblast.h"

namespace inbetween {

/// Asks for a playblast's file, frames, size and captions. There is one such dialog, which keeps its settings.
void askForPlayblast(QWidget& parent, EditorSession& session, const std::function<void(PlayblastJob)>& record);

} // namespace inbetween
