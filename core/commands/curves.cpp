#include "core/commands/curves.h"

#include "core/animation/curve_tools.h"
#include "core/commands/subjects.h"
#include "core/edit/keys/curves.h"
#include "core/edit/keys/keys.h"
#include "core/edit/keys/rotation.h"
#include "core/edit/keys/simplifying.h"
#include "core/edit/values.h"

namespace inbetween {
namespace {

struct SimplifyKeys {
    float tolerance = 0.002F;

    void run(Draft& draft) const {
        const std::size_t before = countKeys(draft.keys());
        auto [keys, error] = simplifyKeys(draft.document, draft.context, draft.keys(), tolerance);
        draft.notice = translate("Of %1 keys, it leaves %2. The worst error is %3 mm.", before, countKeys(keys),
                                 std::round(1e5 * error) / 100);
        draft.choose(std::move(keys));
    }
};

/// Adds an edit of the selected keys, which is ticked while it describes the first of those.
void addKeyShape(TableBuilder& table, CommandInfo info, std::function<void(Draft&)> run,
                 const std::function<bool(const LeadKey&)>& describes) {
    info.needs = info.needs.holds ? info.needs : needs::keys;
    table.add(std::move(info), std::move(run)).isChecked = [describes](const Draft& draft) {
        const std::optional<LeadKey> lead = draft.leadKey();
        return lead && describes(*lead);
    };
}

/// The smooth span between quaternions counts as a Bézier one.
Interpolation shownInterpolation(const Key& key) {
    return key.interpolation == Interpolation::Squad ? Interpolation::Bezier : key.interpolation;
}

void addTangentCommands(TableBuilder& table) {
    struct Kind : Variant<Tangents> {
        const char* icon;
    };
    for (const Kind& kind : {Kind{{"auto", "Auto tangents", Tangents::Auto}, "tangent-auto"},
                             {{"smooth", "Smooth tangents", Tangents::Smooth}, "tangent-smooth"},
                             {{"flat", "Flat tangents", Tangents::Flat}, "tangent-flat"},
                             {{"linear", "Linear tangents", Tangents::Linear}, "tangent-linear"},
                             {{"aligned", "Aligned tangents", Tangents::Aligned}, "tangent-aligned"},
                             {{"broken", "Broken tangents", Tangents::Broken}, "tangent-broken"}}) {
        addKeyShape(
            table,
            {std::string("tangent.") + kind.key,
             kind.label,
             "Sets how the selected keys' handles are found.",
             {},
             kind.icon},
            [kind](Draft& draft) { setTangents(draft.document, draft.context, draft.keys(), kind.value); },
            [kind](const LeadKey& lead) {
                return lead.key().tangents == kind.value && shownInterpolation(lead.key()) == Interpolation::Bezier;
            });
    }
    for (const auto& kind : {Variant{"stepped", "Stepped curve", Interpolation::Step},
                             {"linear", "Linear curve", Interpolation::Linear},
                             {"bezier", "Bézier curve", Interpolation::Bezier}}) {
        addKeyShape(
            table,
            {std::string("span.") + kind.key,
             kind.label,
             "Shapes the spans that start at the selected keys.",
             {},
             kind.value == Interpolation::Step ? "tangent-stepped" : ""},
            [kind](Draft& draft) { setInterpolation(draft.document, draft.context, draft.keys(), kind.value); },
            [kind](const LeadKey& lead) { return shownInterpolation(lead.key()) == kind.value; });
    }
    addKeyShape(
        table,
        {"handle.weighted",
         "Weighted handles",
         "Lets the selected keys' handles be lengthened, or stops that.",
         {},
         "weighted"},
        [](Draft& draft) {
            const std::optional<LeadKey> lead = draft.leadKey();
            setWeighted(draft.document, draft.context, draft.keys(), !lead || !lead->key().weighted);
        },
        [](const LeadKey& lead) { return lead.key().weighted; });
    using S = ShapeTangent;
    table.addTool({"handle.shape", "Shape tangent", "Puts the end of one key's handle somewhere."}, S(),
                  {addressProperty<&S::address>("property", "Such as Ball.position.y"),
                   placeProperty<&S::key>("key", "Key"),
                   property<&S::outgoing>("outgoing", "Outgoing", "Whether it is the handle after the key").unlisted(),
                   framesProperty<&S::frames>("across", "Across", "How much later than the key it ends").unlisted(),
                   property<&S::rise>("rise", "Rise", "How much higher, in metres or radians").unlisted(),
                   property<&S::breaks>("break", "Break", "Whether the other handle stays").unlisted()});
}

void addEasingCommands(TableBuilder& table) {
    constexpr const char* description = "Eases the spans that start at the selected keys.";
    for (const auto& kind : {Variant{"sine", "Sine easing", Easing::Sine},
                             {"cubic", "Cubic easing", Easing::Cubic},
                             {"exponential", "Exponential easing", Easing::Exponential},
                             {"back", "Back easing", Easing::Back},
                             {"bounce", "Bounce easing", Easing::Bounce},
                             {"elastic", "Elastic easing", Easing::Elastic}}) {
        addKeyShape(
            table, {std::string("easing.") + kind.key, kind.label, description},
            [kind](Draft& draft) { setEasing(draft.document, draft.context, draft.keys(), kind.value, {}); },
            [kind](const LeadKey& lead) {
                return lead.key().interpolation == Interpolation::Eased && lead.key().easing == kind.value;
            });
    }
    for (const auto& side : {Variant{"in", "Ease the start", EaseSide::In},
                             {"out", "Ease the end", EaseSide::Out},
                             {"both", "Ease both ends", EaseSide::InOut}}) {
        addKeyShape(
            table, {std::string("easingSide.") + side.key, side.label, description},
            [side](Draft& draft) { setEasing(draft.document, draft.context, draft.keys(), {}, side.value); },
            [side](const LeadKey& lead) {
                return lead.key().interpolation == Interpolation::Eased && lead.key().side == side.value;
            });
    }
}

void addExtrapolationCommands(TableBuilder& table, bool after, std::array<const char*, 5> labels) {
    for (const auto& mode : {Variant{"hold", labels[0], Extrapolation::Hold},
                             {"linear", labels[1], Extrapolation::Linear},
                             {"cycle", labels[2], Extrapolation::Cycle},
                             {"offset", labels[3], Extrapolation::CycleWithOffset},
                             {"mirror", labels[4], Extrapolation::Mirror}}) {
        addKeyShape(
            table,
            {std::string(after ? "after." : "before.") + mode.key, mode.label,
             "Sets what the selected curves do beyond their keys."},
            [=](Draft& draft) { setExtrapolation(draft.document, draft.context, draft.keys(), after, mode.value); },
            [=](const LeadKey& lead) { return (after ? lead.curve().after : lead.curve().before) == mode.value; });
    }
}

bool leadsWithColour(const Draft& draft, const SceneIndex&) {
    const std::optional<LeadKey> lead = draft.leadKey();
    const Property* property = lead ? draft.document.findProperty(lead->address.channel) : nullptr;
    return property && property->is<Colour>();
}

void addBlendCommands(TableBuilder& table) {
    for (const auto& blend : {Variant{"rgb", "Blend in linear RGB", ColourBlend::Rgb},
                              {"hsv", "Blend in HSV", ColourBlend::Hsv},
                              {"lab", "Blend in Lab", ColourBlend::Lab}}) {
        const auto run = [blend](Draft& draft) {
            std::vector<Channel> colours;
            for (const auto& [channel, times] : draft.keys()) {
                if (const Property* property = draft.document.findProperty(channel);
                    property && property->is<Colour>()) {
                    colours.push_back(channel);
                }
            }
            changeTrackSettings(draft.document, draft.context, colours,
                                [&](Track& track) { track.blend = blend.value; });
        };
        table
            .add({std::string("blend.") + blend.key,
                  blend.label,
                  "Sets how the selected colours pass from key to key.",
                  {translatable("Select keys of a colour."), leadsWithColour}},
                 run)
            .isChecked = [blend](const Draft& draft) {
            return leadsWithColour(draft, {}) && draft.leadKey()->track->blend == blend.value;
        };
    }
}

} // namespace

void AddNoise::run(Draft& draft) const {
    setNoise(draft.document, draft.context, draft.keys(), Noise{amount, frequency, detail, seed});
}

void ShapeTangent::run(Draft& draft) const {
    const Track* keyed = layerOf(draft.document, draft.context).find(address.channel);
    if (!keyed || keyed->isRotation()) {
        throw Error("That property has no curve with handles.");
    }
    const std::size_t index =
        placeAmong(key, keyed->curves[placeAmong(address.index, keyed->curves.size())].keys.size());
    changeTracks(draft.document, draft.context, {{address.channel, {}}},
                 [&](const Channel&, Track& track, ChosenTimes&) {
                     Curve& curve = track.curves[address.index];
                     if (breaks) {
                         curve.keys[index].tangents = Tangents::Broken;
                     }
                     dragHandle(curve, index, outgoing, draft.timeOf(frames), rise);
                 });
}

void RestoreCurves::run(Draft& draft) const {
    const Layer latest = layerOf(draft.document, draft.context);
    for (const Channel& channel : channels) {
        const Track* then = earlier.find(channel);
        if (const Track* now = latest.find(channel); then && now && !now->locked && then->curves != now->curves) {
            Track track = *now;
            track.curves = then->curves;
            setTrack(draft.document, draft.context, channel, std::move(track));
        }
    }
    if (layerOf(draft.document, draft.context) == latest) {
        throw Error("These curves are the same as their ghosts.");
    }
}

void addCurveCommands(TableBuilder& table) {
    addTangentCommands(table);
    addEasingCommands(table);
    addExtrapolationCommands(
        table, false,
        {"Hold before", "Run straight before", "Cycle before", "Cycle with offset before", "Mirror before"});
    addExtrapolationCommands(
        table, true, {"Hold after", "Run straight after", "Cycle after", "Cycle with offset after", "Mirror after"});
    addBlendCommands(table);
    table.add({"curve.smooth", "Smooth", "Evens out the values of the selected keys.", needs::keys},
              [](Draft& draft) { draft.choose(smoothKeys(draft.document, draft.context, draft.keys())); });
    table.add({"curve.simplify", "Simplify", "Removes the selected keys that the motion can do without.", needs::keys},
              SimplifyKeys(),
              {lengthProperty<&SimplifyKeys::tolerance>("tolerance", "Tolerance", "Nothing moves further than this")
                   .between(1e-5F, 1e3F)});
    table.add({"curve.bake", "Bake to every frame", "Puts a key on each frame between the selected keys.", needs::keys},
              [](Draft& draft) { draft.choose(bakeKeys(draft.document, draft.context, draft.keys())); });
    table.add({"curve.noise", "Noise", "Makes the selected curves wobble, without adding keys.", needs::keys},
              AddNoise(),
              {property<&AddNoise::amount>("amount", "Amount", "In the unit that the values are shown in").atLeast(0),
               property<&AddNoise::frequency>("frequency", "Wobbles", "How many there are")
                   .in(Unit::PerSecond)
                   .between(0.01F, 1000),
               property<&AddNoise::detail>("detail", "Detail", "How many finer wobbles lie on top").between(1, 8),
               property<&AddNoise::seed>("seed", "Seed", "Another gives other wobbles").between(0, 1e6F)});
    table.add({"curve.removeNoise", "Remove noise", "Stops the selected curves wobbling.", needs::keys},
              [](Draft& draft) { setNoise(draft.document, draft.context, draft.keys(), std::nullopt); });
    table.add(
        {"curve.eulerFilter", "Euler filter", "Takes flips and whole turns out of the selected angles.", needs::keys},
        [](Draft& draft) { filterEuler(draft.document, draft.context, draft.keys()); });
    table.add({"ghost.swap",
               "Swap with the ghost",
               "In the curve editor, exchanges curves with those from before the last edit.",
               {},
               "swap"},
              RestoreCurves(), {});
}

} // namespace inbetween
