#include "core/rigging/chain.h"

namespace inbetween {

[[gnu::flatten]] std::vector<Placing> placingsOf(std::span<const Link> chain) {
    std::vector<Placing> placings;
    placings.reserve(chain.size());
    for (const Link& link : chain) {
        placings.push_back((placings.empty() ? Placing() : placings.back()).next(link));
    }
    return placings;
}

[[gnu::flatten]] Placing endOf(std::span<const Link> chain) {
    Placing end;
    std::ranges::for_each(chain, [&](const Link& link) { end = end.next(link); });
    return end;
}

float lengthOf(std::span<const Link> chain) {
    float length = 0;
    std::ranges::for_each(chain.subspan(1), [&](const Link& link) { length += link.offset.norm(); });
    return length;
}

void orientLink(Link& link, const Placing& before, const Quat& rotation) {
    link.turn = link.limit(((before.rotation * link.base).conjugate() * rotation).normalized());
}

Quat swingOf(const Link& link, const Quat& rotation, const Vec3& from, const Vec3& to) {
    if (link.limit.kind != LimitKind::Hinge) {
        return from.isZero(1e-12F) || to.isZero(1e-12F) ? Quat::Identity() : turnBetween(from, to);
    }
    const Vec3 pin = rotation * link.limit.axis;
    return fromAxisAngle({pin, std::atan2(pin.dot(from.cross(to)), from.dot(to) - pin.dot(from) * pin.dot(to))});
}

void aimLinks(std::span<Link> chain, std::span<const Vec3> places) {
    Placing before;
    for (std::size_t index = 0; index + 1 < chain.size(); ++index) {
        Link& link = chain[index];
        const Placing own = before.next(link);
        const Quat swing =
            swingOf(link, own.rotation, own.rotation * chain[index + 1].offset, places[index + 1] - own.place);
        orientLink(link, before, slerp(swing, Quat::Identity(), link.stiffness) * own.rotation);
        before = before.next(link);
    }
}

} // namespace inbetween
