#include "core/edit/scene/sketching.h"

#include "core/edit/objects.h"
#include "core/edit/values.h"

namespace inbetween {
namespace {

Channel sketchChannel(const Document& document, std::string property) {
    const Feature* feature = document.object(Document::scene).featureOf<Sketch>();
    return {Document::scene, feature ? feature->id : FeatureId(), std::move(property)};
}

const KeyList& drawingKeys(const Document& document, const Layer& layer) {
    const Track* track = layer.find(sketchChannel(document, "drawing"));
    static const KeyList none;
    return track && !track->muted ? track->curves[0].keys : none;
}

int drawingOf(const Key& key) {
    return static_cast<int>(std::lround(std::clamp(key.value, 0.0F, 1e6F)));
}

void keyDrawing(Document& document, const EditContext& context, int drawing) {
    if (!sketchOf(document)) {
        addFeature(document, Document::scene, Sketch());
    }
    setLayerKey(document, {context.clip, context.time}, sketchChannel(document, "drawing"),
                Numbers<int>::read(drawing, 0));
}

void keepStrokes(Document& document, const std::function<bool(const Sketch::Stroke&)>& stays) {
    std::vector<Vec4> points;
    for (const Sketch::Stroke& stroke : sketchOf(document)->strokes()) {
        if (stays(stroke)) {
            points.insert(points.end(), stroke.points.begin(), stroke.points.end());
        }
    }
    if (points.size() != sketchOf(document)->points.size()) {
        setStored(document, sketchChannel(document, "points"), PointList(std::move(points)));
    }
}

/// Those that any clip keys.
std::set<int> keyedDrawings(const Document& document) {
    std::set<int> drawings{0};
    for (const Clip& clip : document.clips) {
        std::ranges::transform(drawingKeys(document, clip.base), std::inserter(drawings, drawings.end()), drawingOf);
    }
    return drawings;
}

bool passesNear(std::span<const Vec4> stroke, const Vec2& place, float reach) {
    for (std::size_t index = 0; index < stroke.size(); ++index) {
        const Vec2 from = stroke[index].head<2>();
        const Vec2 along = stroke[std::min(index + 1, stroke.size() - 1)].head<2>() - from;
        const float share = std::clamp((place - from).dot(along) / std::max(along.squaredNorm(), 1e-12F), 0.0F, 1.0F);
        if ((from + share * along - place).norm() < reach) {
            return true;
        }
    }
    return false;
}

} // namespace

const Sketch* sketchOf(const Document& document) {
    return document.object(Document::scene).find<Sketch>();
}

ShownDrawings drawingsAt(const Document& document, ClipId clip, double time) {
    const KeyList& keys = drawingKeys(document, document.clip(clip).base);
    const auto next = std::ranges::upper_bound(keys, time + sameTime, {}, &Key::time) - keys.begin();
    const auto nearest = [&](std::ptrdiff_t place, int way) {
        for (; place >= 0 && place < std::ssize(keys); place += way) {
            if (drawingOf(keys[place]) > 0) {
                return drawingOf(keys[place]);
            }
        }
        return 0;
    };
    return {nearest(next - 2, -1), next > 0 ? drawingOf(keys[next - 1]) : 0, nearest(next, 1)};
}

void drawStroke(Document& document, const EditContext& context, std::span<const Vec2> places, int pen) {
    const bool isKeyedHere = keyAt(drawingKeys(document, document.clip(context.clip).base), context.time).has_value();
    int drawing = isKeyedHere ? drawingsAt(document, context.clip, context.time).now : 0;
    if (drawing == 0) {
        drawing = *keyedDrawings(document).rbegin() + 1;
        keyDrawing(document, context, drawing);
        keepStrokes(document, [drawing](const Sketch::Stroke& stroke) { return stroke.drawing != drawing; });
    }
    std::vector<Vec4> points = sketchOf(document)->points.copy();
    for (const Vec2& place : places) {
        points.emplace_back(place.x(), place.y(), drawing, &place == places.data() ? pen : Sketch::goesOn);
    }
    setStored(document, sketchChannel(document, "points"), PointList(std::move(points)));
}

void eraseStrokes(Document& document, const EditContext& context, std::span<const Vec2> places, float reach) {
    if (const int drawing = drawingsAt(document, context.clip, context.time).now; drawing > 0) {
        keepStrokes(document, [&](const Sketch::Stroke& stroke) {
            return stroke.drawing != drawing || std::ranges::none_of(places, [&](const Vec2& place) {
                       return passesNear(stroke.points, place, reach);
                   });
        });
    }
}

void endDrawing(Document& document, const EditContext& context) {
    keyDrawing(document, context, 0);
}

void clearSketch(Document& document, ClipId clip) {
    document.clip(clip).base.set(sketchChannel(document, "drawing"), {});
    keepStrokes(document, [kept = keyedDrawings(document)](const Sketch::Stroke& stroke) {
        return kept.contains(stroke.drawing);
    });
}

} // namespace inbetween
