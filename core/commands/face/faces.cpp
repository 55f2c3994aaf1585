#include "core/commands/face/faces.h"

#include "core/commands/subjects.h"
#include "core/edit/face/eyes.h"
#include "core/edit/face/face.h"
#include "core/edit/rig/skeleton.h"
#include "core/edit/values.h"
#include "core/evaluate/values.h"

namespace inbetween {
namespace {

Face faceFor(const Draft& draft, const OnFace& arguments) {
    return chosenFace(draft.document, draft.request(), arguments.object ? arguments.object : draft.active());
}

template <class T>
Property faceProperty() {
    return property<&OnFace::object, T>("object", "Object", "The active one by default").unlisted();
}

} // namespace

const Requirement needs::face{
    translatable("There is no face. One has blend shapes, or a joint or an object that is called Jaw."),
    [](const Draft&, const SceneIndex& index) {
        return !index.ofKind(ObjectKind::Mesh).empty() || !index.ofKind(ObjectKind::Joint).empty();
    }};

void SetFacePad::run(Draft& draft) const {
    const Face face = faceFor(draft, *this);
    const std::size_t place = placeAmong(pad, facePads().size());
    face.setPad(draft.document, draft.context, facePads()[place], {x, y});
    if (mirrors && oppositePad(place) != place) {
        face.setPad(draft.document, draft.context, facePads()[oppositePad(place)], {-x, y});
    }
}

void SetFaceDial::run(Draft& draft) const {
    const Face face = faceFor(draft, *this);
    if (std::ranges::count(face.dials, name, &FaceDial::name) == 0) {
        throw Error("The face has no shape called %1.", inQuotes(name));
    }
    for (const FaceDial& dial : face.dials) {
        if (dial.name == name || (mirrors && dial.name == oppositeName(name))) {
            setDial(draft.document, draft.context, dial, value);
        }
    }
}

void ChangeFace::run(Draft& draft) const {
    const Face face = faceFor(draft, *this);
    if (face.gaze && action == Action::Key) {
        keyCurrent(draft.document, draft.context, transformChannel(face.gaze, "position"));
    }
    for (const FaceDial& dial : face.dials) {
        if (action == Action::Reset) {
            setDial(draft.document, draft.context, dial, 0);
        }
        for (const Channel& channel : dial.channels) {
            // Shapes that have never been used would fill the timeline with rows of zeros.
            const bool isUsed = keyStateOf(draft.document, draft.context, channel) != KeyState::Still ||
                                numbersAt(draft.document, draft.request(), channel)[0] != 0;
            if (action == Action::Key && isUsed) {
                keyCurrent(draft.document, draft.context, channel);
            }
        }
    }
}

void addFaceCommands(TableBuilder& table) {
    std::vector<Choice> pads;
    std::ranges::transform(facePads(), std::back_inserter(pads),
                           [](const FacePad& pad) { return Choice{pad.key, pad.label}; });
    using P = SetFacePad;
    table.addTool({"face.pad", "Pose the face", "Puts the point of one of the face's pads.", needs::face}, P(),
                  {faceProperty<P>(),
                   property<&P::pad>("pad", "Pad", "The part of the face").oneOf(std::move(pads)).unlisted(),
                   property<&P::x>("x", "Across", "From -1 to 1").between(-1, 1),
                   property<&P::y>("y", "Rise", "From -1 to 1").between(-1, 1),
                   property<&P::mirrors>("mirror", "Mirror", "Whether the other side changes too")});
    using D = SetFaceDial;
    table.addTool(
        {"face.shape", "Mix in a shape", "Sets a shape's weight on each mesh of the face that has it.", needs::face},
        D(),
        {faceProperty<D>(), nameProperty<&D::name>(),
         property<&D::value>("weight", "Weight", "How much of this shape is mixed in"),
         property<&D::mirrors>("mirror", "Mirror", "Whether the other side changes too")});
    table.add({"face.key", "Key the face", "Keys each of its shapes that is raised or has keys.", needs::face, "key"},
              ChangeFace(), {faceProperty<ChangeFace>()});
    table.add({"face.reset", "Relax the face", "Takes all its shapes back to zero.", needs::face, "reload"},
              ChangeFace{{}, ChangeFace::Action::Reset}, {faceProperty<ChangeFace>()});
    table.add({"face.eyes", "Set up the eyes",
               "Makes eyes and lids follow a new target, and blink and dart by themselves.", needs::object, "gaze"},
              [](Draft& draft) {
                  draft.focus.objects = {setUpEyes(draft.document, draft.context, draft.spatialSelection())};
              });
}

} // namespace inbetween
