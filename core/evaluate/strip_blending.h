#pragma once

#include "core/document/document.h"
#include "core/evaluate/request.h"

namespace inbetween {

/// The value that a clip's strips give a channel, before any of its own keys.
Vec4 numbersFromStrips(const Document& document, const Request& request, const Channel& channel);

/// How long a strip's clip is, in its own seconds.
double loopDuration(const Document& document, const Strip& strip);

/// The request for a strip's clip, some seconds into its range.
Request requestWithin(const Document& document, Request request, const Strip& strip, double into);

/// The times at which a channel's keys play in a clip, as far as `until` and a little beyond.
std::set<double> playedKeyTimes(const Document& document, const Clip& clip, const Channel& channel, double until);

} // namespace inbetween
