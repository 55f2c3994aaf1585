#include "core/animation/easing.h"

#include <cmath>
#include <numbers>

namespace inbetween {
namespace {

/// The height of a ball dropped from 1 that keeps half its speed at each of three bounces and rests at t = 1.
double bounceHeight(double t) {
    constexpr double duration = 1 + 2 * (0.5 + 0.25 + 0.125); // In units of the first fall.
    double apex = 0;
    double halfFlight = 1;
    const double time = t * duration;
    for (int bounce = 0; bounce < 3 && time > apex + halfFlight; ++bounce) {
        apex += 1.5 * halfFlight;
        halfFlight /= 2;
    }
    return halfFlight * halfFlight - (time - apex) * (time - apex);
}

double easeIn(Easing easing, double t) {
    using std::numbers::pi;
    const auto growth = [t] { return (std::exp2(10 * t) - 1) / 1023; };
    switch (easing) {
    case Easing::Sine:
        return 1 - std::cos(t * pi / 2);
    case Easing::Cubic:
        return t * t * t;
    case Easing::Exponential:
        return growth();
    case Easing::Back: {
        constexpr double tenPercentBack = 1.70154;
        return t * t * ((tenPercentBack + 1) * t - tenPercentBack);
    }
    case Easing::Bounce:
        return bounceHeight(1 - t);
    case Easing::Elastic:
        return growth() * std::cos((1 - t) * 6.5 * pi);
    }
    return t;
}

} // namespace

double ease(Easing easing, EaseSide side, double t) {
    switch (side) {
    case EaseSide::In:
        return easeIn(easing, t);
    case EaseSide::Out:
        return 1 - easeIn(easing, 1 - t);
    case EaseSide::InOut:
        return t < 0.5 ? easeIn(easing, 2 * t) / 2 : 1 - easeIn(easing, 2 - 2 * t) / 2;
    }
    return t;
}

} // namespace inbetween
