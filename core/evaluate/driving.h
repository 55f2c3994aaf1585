#pragma once

#include "core/document/document.h"
#include "core/evaluate/request.h"
#include "core/features/framework/driver.h"

namespace inbetween {

/// The feature that drives a number, or null.
const Feature* driverOf(const Document& document, const Component& target);

/// Whether a driver has a source that exists, and a curve.
bool isWorking(const Document& document, const Driver& driver);

bool isDriven(const Document& document, const Component& target);

/// One number of a value at a moment, with its driver.
float componentAt(const Document& document, const Request& request, const Component& component);

/// Where along its curve a driver is. Its source must exist.
double driverInput(const Document& document, const Request& request, const Driver& driver);

/// A channel's numbers with those that are driven replaced.
Vec4 withDrivers(const Document& document, const Request& request, const Channel& channel, const Vec4& numbers);

} // namespace inbetween
