#pragma once

#include "core/evaluate/queries/trail.h"
#include "ui/session/editor_session.h"
#include "ui/viewport/view/view.h"

namespace inbetween {

/// A frame or a key on a trail.
struct TrailKey {
    ObjectId object;
    double time;
    Vec3 point;
    bool isKey = true;
};

/// The paths of the last few selected objects over the playback range, or over a part of a long one around the
/// playhead.
class Trails {
public:
    static constexpr std::size_t mostObjects = 12;
    static constexpr int mostFrames = 1200;

    explicit Trails(const EditorSession& session) : session_(&session) {
        session.watch(&listener_, Change::Simulation, [this] { source_ = {}; });
    }

    /// The active object's is last.
    std::span<const Trail> all();
    /// With a dot on each frame, and a larger one on each key.
    void draw(Strokes& overlay, const View& view);
    /// Of those that can be dragged. A key comes before the frames beside it.
    std::optional<TrailKey> keyAt(const View& view, const Vec2& pixel);

private:
    void addKeys(const Trail& trail);

    const EditorSession* session_;
    std::tuple<Document, Request, ObjectId, ObjectIds, FrameRange> source_;
    std::vector<Trail> trails_;
    std::vector<TrailKey> keys_;
    QObject listener_;
};

} // namespace inbetween
