#include "ui/curves/curve_commands.h"

#include "core/edit/keys/curves.h"
#include "core/edit/keys/keys.h"
#include "core/edit/keys/rotation.h"
#include "core/edit/keys/simplifying.h"
#include "ui/editing/live_dialog.h"
#include "ui/widgets/text.h"

namespace inbetween {
namespace {

template <class T>
struct Named {
    const char* id;
    const char* label;
    T value;
};

/// Adds edits of the selected keys, which are ticked when they describe the first of those.
struct KeyEdits {
    Workspace* workspace;

    void add(const QString& id, const QString& label, const QString& icon, const Edit& edit,
             const std::function<bool(const LeadKey&)>& describes = {}) const {
        const Session& session = workspace->session;
        const std::function<bool()> checked = [&session, describes] {
            const std::optional<LeadKey> lead = leadKey(session);
            return lead && describes(*lead);
        };
        workspace->addEdit(
            id, label, icon, [&session] { return !session.keys().empty(); }, edit, describes ? checked : nullptr);
    }
};

void addTangentCommands(const KeyEdits& edits) {
    for (const Named<Tangents> kind : {Named{"auto", "Auto tangents", Tangents::Auto},
                                       {"smooth", "Smooth tangents", Tangents::Smooth},
                                       {"flat", "Flat tangents", Tangents::Flat},
                                       {"linear", "Linear tangents", Tangents::Linear},
                                       {"aligned", "Aligned tangents", Tangents::Aligned},
                                       {"broken", "Broken tangents", Tangents::Broken}}) {
        edits.add(
            QString("tangent.") + kind.id, kind.label, QString("tangent-") + kind.id,
            [kind](Draft& draft) { setTangents(draft.document, draft.context, draft.keys(), kind.value); },
            [kind](const LeadKey& lead) {
                return lead.key().tangents == kind.value && (lead.key().interpolation == Interpolation::Bezier ||
                                                             lead.key().interpolation == Interpolation::Squad);
            });
    }
    for (const Named<Interpolation> kind : {Named{"stepped", "Stepped curve", Interpolation::Step},
                                            {"linear", "Linear curve", Interpolation::Linear},
                                            {"bezier", "Bézier curve", Interpolation::Bezier}}) {
        edits.add(
            QString("span.") + kind.id, kind.label, kind.value == Interpolation::Step ? "tangent-stepped" : "",
            [kind](Draft& draft) { setInterpolation(draft.document, draft.context, draft.keys(), kind.value); },
            [kind](const LeadKey& lead) {
                return kind.value == (lead.key().interpolation == Interpolation::Squad ? Interpolation::Bezier
                                                                                       : lead.key().interpolation);
            });
    }
    edits.add(
        "handle.weighted", "Weighted handles", "weighted",
        [](Draft& draft) {
            const std::optional<LeadKey> lead = leadKey(draft.document, draft.focus);
            setWeighted(draft.document, draft.context, draft.keys(), !lead || !lead->key().weighted);
        },
        [](const LeadKey& lead) { return lead.key().weighted; });
}

void addEasingCommands(const KeyEdits& edits) {
    for (const Named<Easing> kind : {Named{"sine", "Sine easing", Easing::Sine},
                                     {"cubic", "Cubic easing", Easing::Cubic},
                                     {"exponential", "Exponential easing", Easing::Exponential},
                                     {"back", "Back easing", Easing::Back},
                                     {"bounce", "Bounce easing", Easing::Bounce},
                                     {"elastic", "Elastic easing", Easing::Elastic}}) {
        edits.add(
            QString("easing.") + kind.id, kind.label, {},
            [kind](Draft& draft) { setEasing(draft.document, draft.context, draft.keys(), kind.value, {}); },
            [kind](const LeadKey& lead) {
                return lead.key().interpolation == Interpolation::Eased && lead.key().easing == kind.value;
            });
    }
    for (const Named<EaseSide> side : {Named{"in", "Ease the start", EaseSide::In},
                                       {"out", "Ease the end", EaseSide::Out},
                                       {"both", "Ease both ends", EaseSide::InOut}}) {
        edits.add(
            QString("easingSide.") + side.id, side.label, {},
            [side](Draft& draft) { setEasing(draft.document, draft.context, draft.keys(), {}, side.value); },
            [side](const LeadKey& lead) {
                return lead.key().interpolation == Interpolation::Eased && lead.key().side == side.value;
            });
    }
}

void addExtrapolationCommands(const KeyEdits& edits, bool after) {
    const QString side = after ? "after" : "before";
    for (const Named<Extrapolation> mode : {Named{"hold", "Hold", Extrapolation::Hold},
                                            {"linear", "Run straight", Extrapolation::Linear},
                                            {"cycle", "Cycle", Extrapolation::Cycle},
                                            {"offset", "Cycle with offset", Extrapolation::CycleWithOffset},
                                            {"mirror", "Mirror", Extrapolation::Mirror}}) {
        edits.add(
            side + "." + mode.id, mode.label + (" " + side), {},
            [=](Draft& draft) { setExtrapolation(draft.document, draft.context, draft.keys(), after, mode.value); },
            [=](const LeadKey& lead) { return (after ? lead.curve().after : lead.curve().before) == mode.value; });
    }
}

void addBlendCommands(Workspace& workspace) {
    const Session& session = workspace.session;
    const auto colours = [](const Draft& draft) {
        std::vector<Channel> channels;
        for (const auto& [channel, times] : draft.keys()) {
            if (const Property* property = draft.document.findProperty(channel); property && property->is<Colour>()) {
                channels.push_back(channel);
            }
        }
        return channels;
    };
    const auto leadsWithColour = [&session] {
        const std::optional<LeadKey> lead = leadKey(session);
        return lead && session.document().findProperty(lead->address.channel)->is<Colour>();
    };
    for (const Named<ColourBlend> blend : {Named{"rgb", "Blend in linear RGB", ColourBlend::Rgb},
                                           {"hsv", "Blend in HSV", ColourBlend::Hsv},
                                           {"lab", "Blend in Lab", ColourBlend::Lab}}) {
        workspace.addEdit(
            QString("blend.") + blend.id, blend.label, {}, leadsWithColour,
            [=](Draft& draft) {
                changeTrackSettings(draft.document, draft.context, colours(draft),
                                    [&](Track& track) { track.blend = blend.value; });
            },
            [=, &session] { return leadsWithColour() && leadKey(session)->track->blend == blend.value; });
    }
}

void askSimplify(Session& session, QWidget& parent) {
    const LiveField field{
        "Nothing moves more than", {.unit = " mm", .decimals = 2, .step = 0.05, .minimum = 0.01, .maximum = 1e6}, 2};
    askWithPreview(&parent, session, "Simplify", {field}, [](std::span<const double> values) -> Edit {
        return [tolerance = static_cast<float>(values[0] / 1000)](Draft& draft) {
            const std::size_t before = countKeys(draft.keys());
            auto [keys, error] = simplifyKeys(draft.document, draft.context, draft.keys(), tolerance);
            draft.notice =
                QString("Of %2, it leaves %1. The worst error is %3 mm.")
                    .arg(counted(countKeys(keys), "key"), counted(before, "key"), shortNumber(1000 * error, 2));
            draft.choose(std::move(keys));
        };
    });
}

void askNoise(Session& session, QWidget& parent) {
    const LeadKey lead = *leadKey(session);
    const double factor = session.document().findProperty(lead.address.channel)->displayFactor();
    const Noise now = lead.curve().noise.value_or(Noise());
    const int seed = lead.curve().noise ? now.seed - lead.address.index : now.seed;
    askWithPreview(
        &parent, session, "Noise",
        {{"Amount", {.step = 0.005 * factor, .minimum = 0}, now.amplitude * factor},
         {"Wobbles a second", {.decimals = 2, .step = 0.05, .minimum = 0.01, .maximum = 1000}, now.frequency},
         {"Detail", {.decimals = 0, .step = 0.05, .minimum = 1, .maximum = 8}, static_cast<double>(now.octaves)},
         {"Seed", {.decimals = 0, .step = 0.1, .minimum = 0, .maximum = 1e6}, static_cast<double>(seed)}},
        [](std::span<const double> values) -> Edit {
            const Noise noise{static_cast<float>(values[0]), static_cast<float>(values[1]), static_cast<int>(values[2]),
                              static_cast<int>(values[3])};
            return [noise](Draft& draft) { setNoise(draft.document, draft.context, draft.keys(), noise); };
        });
}

} // namespace

std::optional<LeadKey> leadKey(const Session& session) {
    return leadKey(session.document(), session.focus());
}

std::optional<LeadKey> leadKey(const Document& document, const Focus& focus) {
    if (focus.keys->empty()) {
        return std::nullopt;
    }
    const auto& [channel, times] = *focus.keys->begin();
    const Track* track =
        document.findProperty(channel) ? document.clip(focus.clip).layer(focus.layer).find(channel) : nullptr;
    for (int component = 0; track && component < track->shownComponents(); ++component) {
        const std::vector<double>& own = times.at(component);
        if (const std::optional<std::size_t> index =
                own.empty() ? std::nullopt : keyAt(track->curves[component].keys, own.front())) {
            return LeadKey{{channel, component}, track, *index};
        }
    }
    return std::nullopt;
}

void addCurveCommands(Workspace& workspace, QWidget& parent) {
    const KeyEdits edits{&workspace};
    addTangentCommands(edits);
    addEasingCommands(edits);
    addExtrapolationCommands(edits, false);
    addExtrapolationCommands(edits, true);
    addBlendCommands(workspace);

    Session& session = workspace.session;
    const auto anyKey = [&session] { return leadKey(session).has_value(); };
    edits.add("curve.smooth", "Smooth", {},
              [](Draft& draft) { draft.choose(smoothKeys(draft.document, draft.context, draft.keys())); });
    workspace.commands.add({"curve.simplify", "Simplify…", {}, [&] { askSimplify(session, parent); }, anyKey});
    edits.add("curve.bake", "Bake to every frame", {},
              [](Draft& draft) { draft.choose(bakeKeys(draft.document, draft.context, draft.keys())); });
    workspace.commands.add({"curve.noise", "Noise…", {}, [&] { askNoise(session, parent); }, anyKey});
    edits.add("curve.removeNoise", "Remove noise", {},
              [](Draft& draft) { setNoise(draft.document, draft.context, draft.keys(), std::nullopt); });
    edits.add("curve.eulerFilter", "Euler filter", {},
              [](Draft& draft) { filterEuler(draft.document, draft.context, draft.keys()); });
}

} // namespace inbetween
