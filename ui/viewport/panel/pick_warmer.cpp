#include "ui/viewport/panel/pick_warmer.h"

#include "core/geometry/bvh.h"
#include "ui/session/job.h"

namespace inbetween {

PickWarmer::PickWarmer(EditorSession& session) : session_(&session) {
    pause_.setSingleShot(true);
    pause_.setInterval(250);
    connect(&pause_, &QTimer::timeout, this, &PickWarmer::warm);
    session.watch(this, sceneChanges, [this] { pause_.start(); });
}

void PickWarmer::warm() {
    if (working_) {
        pause_.start();
        return;
    }
    std::map<Revision, Shared<Mesh>> heavy;
    for (const PlacedObject& object : session_->frame().objects) {
        if (const Shared<Mesh>& mesh = object.geometry.prototype();
            object.visible && mesh && mesh->triangles.size() > Bvh::quickTriangles) {
            heavy.try_emplace(mesh->triangles.revision(), mesh);
        }
    }
    if (heavy.empty()) {
        return;
    }
    working_ = true;
    const Job* job = new Job(this, [heavy](Progress& progress) -> std::function<void()> {
        for (const auto& [topology, mesh] : heavy) {
            progress.throwIfCancelled();
            bvhOf(*mesh);
        }
        return [] {};
    });
    connect(job, &Job::ended, this, [this] { working_ = false; });
}

} // namespace inbetween
