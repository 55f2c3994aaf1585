#pragma once

#include "core/document/document.h"
#include "ui/widgets/number_field.h"

#include <QStringList>

namespace inbetween {

// How the document's values are put to the artist.

QString iconOf(const Object& object);
/// "Position", or the name of one weight of a list. A feature's own switch and strength carry its name.
QString channelLabel(const Document& document, const Channel& channel);
/// "X", or "R" for a colour; empty for a single number.
QString componentLabel(const Property& property, int component);
/// "Position X".
QString numberLabel(const Document& document, const Component& number);
NumberField::Format formatOf(const Property& property);
QColor toDisplayColour(const Colour& colour);
Colour fromDisplayColour(const QColor& colour);

/// Each method of rendering, with what it is good for.
QStringList methodLabels();

} // namespace inbetween
