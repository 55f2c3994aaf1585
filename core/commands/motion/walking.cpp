#include "core/commands/motion/motion.h"
#include "core/commands/motion/tool_arguments.h"
#include "core/commands/subjects.h"
#include "core/document/working_state.h"
#include "core/edit/objects.h"
#include "core/edit/rig/feet.h"
#include "core/evaluate/evaluator.h"
#include "core/features/rig/motion_aids.h"

namespace inbetween {
namespace {

/// A path on the scene's ground, or at its own height where there is none.
struct LaidPath {
    LaidPath(const Draft& draft, ObjectId path, const Body& body)
        : ground(groundOf(draft.document, Evaluator().evaluate(draft.document, draft.request()), body, std::nullopt)),
          route(*Placer(draft.document, draft.request()).courseOf(path).rail, ground, body.legLength() / 10) {}

    GroundHeight ground;
    WalkRoute route;
};

Affine outlineOf(const Body& body, const Footprint& print) {
    const Limb& leg = body.anatomy.limbs[print.limb];
    const BodyPose rest = body.restPose();
    const Quat facing = lookRotation(-body.anatomy.forward());
    Box sole;
    for (const BodyPoint& point : body.soles[print.limb]) {
        sole.extend(facing.conjugate() * levelled(placeOf(rest, point) - rest[leg.end].place));
    }
    const Vec3 size(std::copysign(sole.sizes().x(), body.anatomy.roles[leg.end].sign()), 1, sole.sizes().z());
    return compose({print.place + print.turn * (facing * sole.center()), print.turn * facing, size});
}

/// `record` says how, and from which frame. Its nudges count only while the number of footprints stays the same.
void keyWalk(Draft& draft, const MotionTool& tool, const Character& character, ObjectId path, Footprints record) {
    const Body body = bodyOf(draft.document, draft.request(), character);
    const LaidPath laid(draft, path, body);
    const auto make = [&] {
        const auto nudgeOf = [&](std::size_t print) -> Vec3 {
            const auto found = std::ranges::find(record.nudges, static_cast<int>(print), &Element::id);
            return found == record.nudges.end() ? Vec3::Zero() : found->value;
        };
        return makeWalk(body, laid.route, laid.ground, record, nudgeOf, static_cast<float>(draft.timeOf(1)));
    };
    MadeWalk walk = make();
    if (walk.footprints.size() != record.prints.size() && !std::exchange(record.nudges, {}).empty()) {
        walk = make();
    }
    // What an earlier and longer walk keyed must not be left over.
    const int last = record.from + static_cast<int>(walk.motion.size()) - 1;
    const FrameRange range{record.from, std::max(last, std::min(record.to, draft.clip().range.last))};
    if (range.last > FrameRange::limit) {
        throw Error("The walk would end after the last frame that there can be.");
    }
    walk.motion.resize(range.count(), BodyPose(walk.motion.back()));
    draft.clip().range = {std::min(draft.clip().range.first, range.first),
                          std::max(draft.clip().range.last, range.last)};
    // A character that has no motion after it stands where it has stopped.
    const bool movesOn =
        std::ranges::any_of(allKeys(layerOf(draft.document, draft.context), character.parts()), [&](const auto& entry) {
            return anyComponent(entry.second).back() > draft.timeOf(range.last) + sameTime;
        });
    const FrameRange whole = draft.clip().range;
    draft.clip().range.last = movesOn ? whole.last : range.last;
    const Take take(draft.document, draft.context.step(0, 4), character, range);
    for (std::size_t frame = 0; frame < walk.motion.size(); ++frame) {
        for (std::size_t joint = 0; joint < body.joints.size(); ++joint) {
            walk.motion[frame][joint] =
                body.carries(body.base, joint) ? walk.motion[frame][joint] : take.motion[frame][joint];
        }
    }
    tool.apply(draft, take, std::move(walk.motion), "Walk");
    draft.clip().range = whole;

    std::vector<Affine> prints;
    std::ranges::transform(walk.footprints, std::back_inserter(prints),
                           [&](const Footprint& print) { return outlineOf(body, print); });
    record.prints = Buffer<Affine>(std::move(prints));
    record.to = last;
    draft.document.update(path, [&](Object& object) {
        const Feature* old = object.featureOf<Footprints>();
        old ? object.set(old->id, Settings::of(record)) : void(object.add(record));
    });
    draft.focus.objects = {path};
    draft.notice = walk.miss > 0.01F * body.legLength()
                       ? translate("A leg falls %1 mm short of a footprint, so this is the nearest it gets.",
                                   std::round(1000 * walk.miss))
                       : translate("It walks from frame %1 to %2. Drag a footprint to move it.", record.from, last);
}

struct SteerAlongPath : MotionTool {
    ObjectId path{};

    void run(Draft& draft) const {
        const Take take(draft.document, draft.context.step(0, 4), characterBesidePath(draft), rangeIn(draft));
        const LaidPath laid(draft, chosenPath(draft, path), take.body);
        BodyMotion straight = take.motion;
        addTravel(take.body, straight, -take.belt());
        BodyMotion motion = straight;
        steerAlong(take.body, motion, laid.route, floorLevelOf(take.body, straight), take.step);
        replant(take.body, motion, straight, take.contacts(draft.document, draft.context.step(1, 4)),
                footEaseFrames(draft.document.rate), laid.ground);
        apply(draft, take, std::move(motion), "Steering");
    }
};

template <auto Member>
Property pathProperty() {
    return property<Member>("path", "Path", "The selected one by default, or the only one")
        .naming({ObjectKind::Path})
        .unlisted();
}

} // namespace

void MakeWalk::run(Draft& draft) const {
    const ObjectId along = chosenPath(draft, path);
    const auto* earlier = draft.document.object(along).find<Footprints>();
    const bool isAlone =
        draft.spatialSelection().size() <= 1 && earlier && draft.document.objects.find(earlier->character);
    const Character character =
        isAlone ? Character(draft.document, draft.request(), earlier->character) : characterBesidePath(draft);
    const int now = draft.document.rate.nearestFrame(draft.context.time);
    Footprints record = earlier && earlier->character == character.joints.front()
                            ? *earlier
                            : Footprints{{}, character.joints.front(), now, now};
    static_cast<WalkSettings&>(record) = static_cast<const WalkSettings&>(*this);
    keyWalk(draft, *this, character, along, std::move(record));
}

void MoveFootprint::run(Draft& draft) const {
    const ObjectId along = chosenPath(draft, path);
    const auto* earlier = draft.document.object(along).find<Footprints>();
    if (!earlier || !draft.document.objects.find(earlier->character)) {
        throw Error("No walk has been made along this path.");
    }
    Footprints record = *earlier;
    placeAmong(footprint, record.prints.size());
    const auto found = std::ranges::find(record.nudges, footprint, &Element::id);
    (found == record.nudges.end() ? record.nudges.emplace_back(Element{footprint}) : *found).value += levelled(shift);
    std::ranges::sort(record.nudges, {}, &Element::id);
    keyWalk(draft, {}, Character(draft.document, draft.request(), earlier->character), along, record);
}

void addWalkCommands(TableBuilder& table) {
    std::vector<Property> walk = walkProperties<MakeWalk>();
    walk.push_back(pathProperty<&MakeWalk::path>());
    table.add({"motion.walk", "Walk along the path",
               "Keys a walk or a run along a path, from the playhead, with planted feet.", needs::pathAndCharacter,
               "footprints"},
              MakeWalk(), withStrength<MakeWalk>(std::move(walk)));
    table.addTool({"motion.moveFootprint", "Move footprint",
                   "Moves one footprint of a made walk, and keys the walk again.", needs::pathAndCharacter},
                  MoveFootprint(),
                  {pathProperty<&MoveFootprint::path>(),
                   placeProperty<&MoveFootprint::footprint>("footprint", "Footprint"),
                   lengthProperty<&MoveFootprint::shift>("shift", "Shift", "Along the ground").between(-100, 100)});
    table.add({"motion.steer", "Steer along the path",
               "Bends the character's travel onto a path, and keeps its feet planted.", needs::pathAndCharacter},
              SteerAlongPath(),
              withRange<SteerAlongPath>(withStrength<SteerAlongPath>({pathProperty<&SteerAlongPath::path>()})));
}

} // namespace inbetween
