#pragma once

#include "ui/session/session.h"
#include "ui/widgets/number_field.h"

namespace inbetween {

struct LiveField {
    QString label;
    NumberField::Format format;
    double value;
};

/// Asks for some numbers, and shows the edit that they make as they change. OK makes it one undo step.
/// The edit runs on another thread, and its notice shows in the dialog.
void askWithPreview(QWidget* parent, Session& session, const QString& title, const std::vector<LiveField>& fields,
                    const std::function<Edit(std::span<const double>)>& editFor);

} // namespace inbetween
