#include "core/evaluate/queries/trail.h"

#include "core/base/parallel.h"
#include "core/evaluate/placer.h"
#include "core/evaluate/values.h"
#include "core/math/affine.h"

namespace inbetween {

Vec3 pivotAt(const Document& document, const Request& request, ObjectId object) {
    return Placer(document, request).pivotOf(object);
}

Trail trailOf(const Document& document, const Request& request, ObjectId object, FrameRange range) {
    Trail trail{object, range, std::vector<Vec3>(range.count()), std::vector<Quat>(range.count())};
    parallelFor(range.count(), 16, [&](std::size_t index) {
        Placer then(document, request.at(document.rate.timeOf(range.first + static_cast<int>(index))));
        trail.points[index] = then.pivotOf(object);
        trail.rotations[index] = decompose(then.worldOf(object)).rotation;
    });
    return trail;
}

std::vector<Vec2> speedsAlong(const Trail& trail, const Rate& rate) {
    std::vector<Vec2> speeds(trail.points.size() - 1);
    for (std::size_t index = 0; index < speeds.size(); ++index) {
        speeds[index] = rate.fps() * Vec2((trail.points[index + 1] - trail.points[index]).norm(),
                                          trail.rotations[index + 1].angularDistance(trail.rotations[index]));
    }
    return speeds;
}

} // namespace inbetween
