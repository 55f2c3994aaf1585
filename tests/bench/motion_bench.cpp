#include "core/commands/motion/motion.h"
#include "tests/bench/timing.h"
#include "tests/support/performer.h"

namespace inbetween {

TEST_CASE("posing the whole body, and dragging a trail") {
    const std::optional<std::filesystem::path> capture = sampleFile("motion/dance.bvh");
    const std::optional<std::filesystem::path> figure = sampleFile("bodies/man.ply");
    if (!capture || !figure) {
        return;
    }
    Warnings warnings;
    const Take take = Performing(readScene(*capture, warnings)).take();
    report("A pose from six points",
           medianOf(static_cast<int>(take.motion.size()),
                    [&](int frame) {
                        solveWholeBody(take.body, restingAt(take.body, take.motion[frame]),
                                       sixPointsOf(take.body, take.motion[frame]));
                    }),
           "ms");

    Performing session(readScene(*figure, warnings));
    session.type("rig.auto");
    session.keyPose(1);
    session.pose(24, "LeftHand", {-0.2F, 0.3F, 0.4F});
    const BodyPosing posing{.scene = Shared(Evaluator().evaluate(session.document(), session.context().request()))};
    const auto drag = [&](const char* what, const std::function<Invocation(const Vec3&)>& editFor, int frame) {
        const Vec3 hand = session.positionOf("LeftHand", frame);
        report(what,
               medianOf(40,
                        [&](int step) {
                            session.preview(editFor(hand + static_cast<float>(step) * Vec3(-0.002F, 0.002F, 0.001F)));
                        }),
               "ms");
        session.cancel();
    };
    const ObjectId hand = session.named("LeftHand");
    drag(
        "A step of dragging a rigged figure's hand, with its keys",
        [&](const Vec3& place) { return DragJoint{posing, hand, place}; }, 24);
    drag(
        "A step of dragging that hand's trail, in FK", [&](const Vec3& place) { return DragTrail{hand, place, 0.5}; },
        12);
}

} // namespace inbetween
