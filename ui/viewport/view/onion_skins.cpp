#include "ui/viewport/view/onion_skins.h"

#include "core/document/hierarchy.h"
#include "core/edit/objects.h"
#include "core/features/rig/body_role.h"
#include "ui/session/display.h"
#include "ui/viewport/view/glyphs.h"
#include "ui/widgets/theme.h"

namespace inbetween {
namespace {

bool looksTheSame(const PlacedObject& then, const PlacedObject* now) {
    return now && then.world.isApprox(now->world) &&
           (then.geometry == now->geometry ||
            (then.geometry && now->geometry && std::ranges::equal(then.mesh()->points, now->mesh()->points)));
}

} // namespace

void addGhosts(Drawing& drawing, const Frame& frame, const ViewOptions& options, const View& view, const Vec4& ink,
               const std::function<bool(const PlacedObject&)>& isWanted) {
    const auto shows = [&](const PlacedObject& object) {
        return isWanted(object) && options.shows(object) && !object.guide && object.id != view.camera().id &&
               !looksTheSame(object, drawing.frame->find(object.id));
    };
    const Colour linear = fromDisplayColour(QColor::fromRgbF(ink.x(), ink.y(), ink.z()));
    for (const PlacedObject& object : frame.objects) {
        if (object.isSolid() && shows(object)) {
            drawing.meshes.push_back({&object, false, (Vec4() << linear.rgb, ink.w()).finished()});
        }
    }
    const Strokes strokes = glyphsOf(frame, view, frame.output.aspect(), [&](const PlacedObject& object) {
                                return shows(object) ? std::optional(ink) : std::nullopt;
                            }).strokes;
    drawing.overlay.insert(drawing.overlay.begin(), strokes.begin(), strokes.end());
}

std::unordered_set<ObjectId> OnionSkinner::subjects() const {
    const Document& document = session_->document();
    const ObjectIds chosen =
        session_->selection().empty() ? hierarchyOrder(document) : withDescendants(document, session_->selection());
    std::unordered_set<ObjectId> objects(chosen.begin(), chosen.end());
    for (const auto& [id, object] : document.objects) {
        if (object.kind == ObjectKind::Mesh &&
            std::ranges::any_of(referencesOf(object), [&](ObjectId own) { return objects.contains(own); })) {
            objects.insert(id);
        }
    }
    return objects;
}

std::vector<double> OnionSkinner::times(const ViewOptions& options, const std::unordered_set<ObjectId>& objects,
                                        bool after) const {
    const Rate rate = session_->document().rate;
    // The keys of a joint that a rig poses are on the controls.
    const ObjectId active = session_->active();
    const ObjectId rigged =
        posingObjectOf(session_->document(), active) != active ? session_->index().rootJoint(active) : ObjectId();
    const auto counts = [&](ObjectId id) {
        const auto* control = rigged ? session_->document().object(id).find<RigControl>() : nullptr;
        return objects.contains(id) || (control && control->skeleton == rigged);
    };
    const auto keyBeyond = [&](double time) {
        std::optional<double> nearest;
        for (const auto& [object, tracks] : session_->layer().tracks) {
            for (auto track = tracks.begin(); counts(object) && track != tracks.end(); ++track) {
                const std::optional<double> own = keyBeside(*track->second, time, after);
                nearest = own && (!nearest || (*own < *nearest) == after) ? own : nearest;
            }
        }
        return nearest;
    };
    std::vector<double> found;
    for (double time = session_->time(); std::cmp_less(found.size(), options.onionCount); found.push_back(time)) {
        const std::optional<double> next =
            options.onionSkins == OnionSkins::ByKeys
                ? keyBeyond(time)
                : rate.snapped(time + rate.timeOf(after ? options.onionStep : -options.onionStep));
        if (!next) {
            break;
        }
        time = *next;
    }
    return found;
}

void OnionSkinner::draw(Drawing& drawing, const ViewOptions& options, const View& view) {
    std::map<double, Frame> kept = std::exchange(frames_, {});
    if (options.onionSkins == OnionSkins::Off) {
        return;
    }
    if (const std::pair source(session_->document(), session_->request().at(0));
        std::exchange(source_, source) != source) {
        kept.clear();
    }
    const std::unordered_set<ObjectId> objects = subjects();
    for (const bool after : {false, true}) {
        const QColor colour = after ? theme::animated : theme::warning;
        float opacity = 0.3F;
        for (const double time : times(options, objects, after)) {
            const Frame& frame = frames_[time] = kept.contains(time) && !kept[time].pending
                                                     ? std::move(kept[time])
                                                     : evaluator_.evaluate(source_.first, source_.second.at(time));
            addGhosts(drawing, frame, options, view, inkOf(colour, opacity),
                      [&](const PlacedObject& object) { return objects.contains(object.id); });
            opacity *= 0.7F;
        }
    }
}

} // namespace inbetween
