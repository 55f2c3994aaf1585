#include "ui/session/session.h"

#include "core/base/error.h"
#include "core/document/hierarchy.h"
#include "core/edit/checks.h"
#include "core/edit/meshes.h"
#include "core/evaluate/stack.h"
#include "core/features/scene/scene.h"
#include "ui/session/job.h"

#include <ranges>
#include <utility>

namespace inbetween {
void dropWhatIsGone(Focus& focus, const Document& document) {
    std::erase_if(focus.objects, [&](ObjectId id) { return !document.objects.find(id); });
    const Object* active = focus.objects.empty() ? nullptr : &document.object(focus.objects.back());
    if (focus.work.object) {
        const Shared<Mesh> mesh =
            active && focus.objects.back() == focus.work.object ? storedMeshOf(*active) : Shared<Mesh>();
        if (!mesh || (focus.work.shape && *focus.work.shape >= mesh->shapes.size()) ||
            (focus.work.painted && paintedWeights(*active, focus.work).empty())) {
            focus.work = {};
        }
    }
    if (!focus.work.object && !focus.parts->points.empty()) {
        focus.parts = Shared(MeshSelection{focus.parts->kind});
    }
    focus.handles = active && active->feature(focus.handles) ? focus.handles : FeatureId();
    if (!focus.points.empty()) {
        const std::set<Channel> existing =
            focus.objects.empty() ? std::set<Channel>() : pointChannelsOf(document, focus.objects.back());
        std::erase_if(focus.points, [&](const Channel& point) { return !existing.contains(point); });
    }
    if (!document.findClip(focus.clip)) {
        focus.clip = document.clips.front().id;
        focus.keys = Shared(KeySelection());
    }
    if (focus.layer && !document.clip(focus.clip).layers.contains(focus.layer)) {
        focus.layer = {};
        focus.keys = Shared(KeySelection());
    }
}

void Draft::check(const Document& before) {
    checkEdit(document, context, before);
    dropWhatIsGone(focus, document);
}

Session::Session() : history_(emptyDocument()) {
    connect(this, &Session::began, this, [this](Job* job, const QString& name) {
        ++jobs_;
        if (job->holdsUpQuitting) {
            noteUnfinished(job, name);
        }
        connect(job, &Job::ended, this, [this, job] {
            --jobs_;
            unfinished_.erase(job);
        });
    });
    open(history_.document(), {});
}

EditContext Session::context() const {
    return {focus().clip, time_, mode_.autoKey, mode_.style, focus().layer, mode_.stepped, mode_.pose};
}

Request Session::request() const {
    Request request = context().request();
    request.work = focus().work;
    request.leftOutFrom = SolverOrder::End;
    request.waits = false;
    return request;
}

const Frame& Session::frame() const {
    if (std::exchange(isFrameStale_, false)) {
        frame_ = frames_.take(document(), request());
    }
    return frame_;
}

void Session::prepareFrame(double time, std::function<void()> then) const {
    frames_.prepare(document(), request().at(time), std::move(then));
}

std::optional<Draft> Session::tried(const Edit& change) {
    Draft draft{history_.document(), focus_, context()};
    try {
        change(draft);
        draft.check(history_.document());
    } catch (const Error& error) {
        emit refused(error.what());
        return std::nullopt;
    }
    return draft;
}

QStringList Session::unfinishedWork() const {
    QStringList names;
    std::ranges::copy(std::views::values(unfinished_), std::back_inserter(names));
    return names;
}

void Session::noteUnfinished(const QObject* owner, const QString& name) {
    unfinished_[owner] = name;
    connect(owner, &QObject::destroyed, this, [this, owner] { unfinished_.erase(owner); });
}

void Session::record(const QString& name, Draft draft) {
    history_.keepView(focus_);
    history_.record(name.toStdString(), std::move(draft.document));
    focus_ = std::move(draft.focus);
    leaveOverrides();
    announce(Change::History);
    if (!draft.notice.isEmpty()) {
        emit noticed(draft.notice);
    }
}

bool Session::edit(const QString& name, const Edit& change) {
    gesture_.reset();
    std::optional<Draft> draft = tried(change);
    if (draft) {
        record(name, std::move(*draft));
    } else {
        announce(Change::Document); // A field may be showing the value that was refused.
    }
    return draft.has_value();
}

void Session::preview(Edit change) {
    if (std::optional<Draft> draft = tried(change)) {
        gesture_ = {std::move(change), std::move(*draft)};
    }
    announce();
}

void Session::commit(const QString& name) {
    if (!tasks_.empty() && tasks_.back().previews) {
        tasks_.back().previews = false;
        tasks_.back().then = {};
        cancel();
    } else if (gesture_) {
        record(name, std::move(std::exchange(gesture_, std::nullopt)->draft));
    }
}

void Session::cancel() {
    dropPreviewTasks();
    gesture_.reset();
    announce();
}

void Session::goTo(std::size_t step) {
    cancelEdits();
    gesture_.reset();
    history_.keepView(focus_);
    history_.goTo(step);
    if (const auto* kept = std::any_cast<Focus>(&history_.steps()[step].view)) {
        focus_ = *kept;
    }
    dropWhatIsGone(focus_, document());
    returnToOverrides();
    announce(Change::History);
}

void Session::select(ObjectIds objects) {
    if (objects != focus_.objects) {
        focus_.objects = std::move(objects);
        focus_.points.clear();
        focus_.handles = {};
        dropWhatIsGone(focus_, history_.document());
        focus_.keys = Shared(KeySelection()); // Their rows may be out of sight now.
    }
    announce(std::exchange(mode_.subject, Subject::Objects) == Subject::Objects ? Changes() : Change::Mode);
}

void Session::selectPoints(Points points) {
    focus_.points = std::move(points);
    select(focus_.objects);
}

void Session::selectParts(MeshSelection parts) {
    focus_.parts = Shared(std::move(parts));
    select(focus_.objects);
}

void Session::selectKeys(KeySelection keys) {
    focus_.keys = Shared(std::move(keys));
    announce(std::exchange(mode_.subject, Subject::Keys) == Subject::Keys ? Changes() : Change::Mode);
}

void Session::setTime(double time) {
    const double furthest = document().rate.timeOf(FrameRange::limit);
    time_ = std::clamp(time, -furthest, furthest);
    if (gesture_) {
        gesture_->change ? preview(gesture_->change) : announce();
    } else {
        leaveOverrides();
        announce();
    }
}

void Session::setClip(ClipId clip) {
    cancel();
    history_.keepView(focus_);
    focus_ = {.objects = focus_.objects, .clip = clip};
    const FrameRange range = document().clip(clip).range;
    const Rate rate = document().rate;
    setTime(std::clamp(time_, rate.timeOf(range.first), rate.timeOf(range.last)));
}

void Session::setLayer(ObjectId layer) {
    cancel();
    focus_ = {.objects = focus_.objects, .clip = focus_.clip, .layer = layer};
    announce();
}

void Session::setMode(const std::function<void(Mode&)>& change) {
    const Mode before = mode_;
    change(mode_);
    if (mode_ != before) {
        announce(Change::Mode);
    }
}

void Session::leaveOverrides() {
    const Overrides& overrides = history_.document().overrides;
    if (!overrides.values.empty() && !overrides.holdAt(focus_.clip, time_)) {
        Document left = history_.document();
        left.overrides = {};
        history_.keepView(focus_);
        history_.record("Leave unkeyed changes", std::move(left));
        announce(Change::History);
        emit noticed("Changes that were not keyed have been left behind. Undo brings them back.");
    }
}

void Session::returnToOverrides() {
    if (const Overrides& overrides = document().overrides; !overrides.values.empty()) {
        time_ = overrides.time;
        focus_.clip = overrides.clip;
        dropWhatIsGone(focus_, document());
    }
}

void Session::open(Document document, std::filesystem::path file, Origin origin,
                   const std::optional<EditorState>& state) {
    cancelEdits();
    gesture_.reset();
    sources_.clear();
    focus_ = {.clip = document.clips.front().id};
    time_ = document.rate.timeOf(document.clips.front().range.first);
    if (state && document.findClip(state->clip)) {
        focus_ = {.clip = state->clip, .layer = state->layer};
        std::unordered_set<ObjectId> seen;
        std::ranges::copy_if(state->selection, std::back_inserter(focus_.objects),
                             [&](ObjectId id) { return seen.insert(id).second; });
        dropWhatIsGone(focus_, document);
        const double furthest = document.rate.timeOf(FrameRange::limit);
        time_ = std::clamp(state->time, -furthest, furthest);
    }
    mode_.pose = Pose::Posed;
    saved_ = origin == Origin::Saved ? document : Document();
    history_ = History(std::move(document));
    file_ = std::move(file);
    returnToOverrides();
    announce(Change::Mode | Change::File | Change::History | Change::Clip | Change::Objects);
}

void Session::noteSaved(Document saved, std::filesystem::path file) {
    saved_ = std::move(saved);
    file_ = std::move(file);
    announce(Change::History);
}

void Session::watch(QObject* owner, Changes interest, const std::function<void()>& respond) const {
    connect(this, &Session::changed, owner, [interest, respond](Changes changes) {
        if (changes.testAnyFlags(interest)) {
            respond();
        }
    });
    respond();
}

void Session::announce(Changes also) {
    const Draft before = std::exchange(announced_, {document(), focus(), context()});
    const auto when = [](bool differs, Change change) { return differs ? Changes(change) : Changes(); };
    const Changes changes =
        also | when(before.document != document(), Change::Document) |
        when(index_.follow(document()), Change::Hierarchy) |
        when(before.focus.objects != selection() || before.focus.points != focus().points ||
                 before.focus.handles != focus().handles || before.focus.parts != focus().parts,
             Change::Objects) |
        when(before.focus.work != focus().work, Change::Mode) | when(before.focus.keys != focus().keys, Change::Keys) |
        when(before.focus.clip != focus().clip, Change::Clip) |
        when(before.focus.layer != focus().layer, Change::Layer) | when(before.context.time != time_, Change::Time);

    if (changes.testAnyFlags(sceneChanges)) {
        isFrameStale_ = true;
    }
    if (changes != Changes()) {
        emit changed(changes);
    }
}

} // namespace inbetween
