#pragma once

#include "ui/inspector/property_link.h"

class QMenu;

namespace inbetween {

/// Chooses the object, and the number of it, that a driver follows.
Editor makeSourceChooser(const PropertyLink& link);
Editor makeDriverCurve(const PropertyLink& link);
/// Puts a bar beside the number of a custom slider.
Editor withSliderBar(const PropertyLink& link, const Editor& number);

/// Offers a driver for each number of a property that has none.
void fillDriverMenu(QMenu& menu, const PropertyLink& link);

} // namespace inbetween
