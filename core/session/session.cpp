#include "core/session/session.h"

#include "core/features/scene/scene.h"

#include <utility>

namespace inbetween {

Session::Session() : history_(emptyDocument()), saved_(history_.document()) {
    const Clip& first = saved_.clips.front();
    focus_.clip = first.id;
    time_ = saved_.rate.timeOf(first.range.first);
    announced_ = {saved_, focus_, context()};
    index_.follow(saved_);
}

EditContext Session::context() const {
    return {focus().clip, time_, mode_.autoKey, mode_.style, focus().layer, mode_.stepped, mode_.pose};
}

Session::Step Session::stepFor(const Invocation& invocation, const Focus& from, const EditContext& at) const {
    Draft start{history_.document(), from, at, clipboard_, {}, file_};
    if (from != focus_) {
        dropWhatIsGone(start.focus, start.document);
    }
    start.context.clip = start.focus.clip;
    start.context.layer = start.focus.layer;
    if (const std::optional<std::string> obstacle = invocation.command->obstacle(start, index_)) {
        throw Error(*obstacle);
    }
    return {invocation, std::move(start)};
}

bool Session::canAdjust() const {
    if (!last_ || last_->result != history_.document()) {
        return false;
    }
    // Undoing may have led to an earlier step that left the same document.
    const Document& start = last_->start.document;
    return last_->result == start ||
           (history_.canUndo() && history_.steps()[history_.position() - 1].document == start);
}

Session::Step Session::adjustedStep(const Settings& arguments) const {
    if (!canAdjust() || &arguments.schema() != &last_->invocation.arguments.schema()) {
        throw Error("The project has changed since that command.");
    }
    Step step{last_->invocation, last_->start, true};
    step.invocation.arguments = arguments;
    return step;
}

std::optional<Session::Gesture> Session::attempt(const std::function<Step()>& prepare) {
    leaveOverrides();
    try {
        Step step = prepare();
        Draft draft = step.start;
        step.invocation.applyTo(draft);
        return Gesture{std::move(step), std::move(draft)};
    } catch (const Error& error) {
        onRefusal(error);
        return std::nullopt;
    }
}

bool Session::finish(const std::function<Step()>& prepare) {
    gesture_.reset();
    std::optional<Gesture> done = attempt(prepare);
    if (done) {
        record(done->step, std::move(done->draft));
    } else {
        announce(Change::Document); // A field may be showing the value that was refused.
    }
    return done.has_value();
}

bool Session::perform(const Invocation& invocation) {
    return finish([&] { return stepFor(invocation, focus_, context()); });
}

bool Session::adjust(const Settings& arguments) {
    return finish([&] { return adjustedStep(arguments); });
}

void Session::record(const Step& step, Draft result) {
    const std::optional<Gesture> interrupted = std::exchange(gesture_, std::nullopt);
    const bool undoes = step.adjusts && last_->result != last_->start.document;
    if (observer) {
        if (undoes && result.document == step.start.document) {
            observer->onJump(-1); // Nothing takes the place of the last step, so it can still be redone.
        } else if (step.adjusts) {
            observer->onAdjusting(undoes);
        }
        observer->onCommand(step.invocation, step.start, result);
    }
    if (!step.adjusts) {
        history_.keepView(focus_);
    } else if (undoes) {
        history_.goTo(history_.position() - 1);
    }
    if (result.document != step.start.document ||
        std::ranges::any_of(step.invocation.arguments.schema().properties, &Property::listed)) {
        last_ = {step, result.document};
    }
    history_.record(step.invocation.title(), std::move(result.document));
    focus_ = std::move(result.focus);
    clipboard_ = std::move(result.clipboard);
    if (result.nextContext) {
        enter(*result.nextContext);
    }
    if (!areOverridesAwaited()) {
        leaveOverrides();
    }
    announce(Change::History | (result.nextContext ? Change::Mode : Change::None));
    if (!result.notice.empty()) {
        onNotice(result.notice);
    }
    if (interrupted) {
        preview(interrupted->step.invocation);
    }
}

void Session::preview(const Invocation& invocation) {
    if (std::optional<Gesture> shown = attempt([&] { return stepFor(invocation, focus_, context()); })) {
        gesture_ = std::move(shown);
    }
    announce();
}

void Session::commit() {
    if (std::optional<Gesture> done = std::exchange(gesture_, std::nullopt)) {
        record(done->step, std::move(done->draft));
    }
}

void Session::cancel() {
    gesture_.reset();
    announce();
}

void Session::goTo(std::size_t step) {
    onLeaving();
    gesture_.reset();
    if (observer && step != history_.position()) {
        observer->onJump(static_cast<std::ptrdiff_t>(step - history_.position()));
    }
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
    announce(std::exchange(mode_.subject, Subject::Objects) == Subject::Objects ? Change::None : Change::Mode);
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
    announce(std::exchange(mode_.subject, Subject::Keys) == Subject::Keys ? Change::None : Change::Mode);
}

void Session::changeFocus(const std::function<void(Focus&)>& change) {
    change(focus_);
    dropWhatIsGone(focus_, history_.document());
    cancel();
}

void Session::setTime(double time) {
    const double furthest = document().rate.timeOf(FrameRange::limit);
    time_ = std::clamp(time, -furthest, furthest);
    if (gesture_) {
        preview(Invocation(gesture_->step.invocation)); // A copy, since the gesture may end while overrides are left.
        return;
    }
    if (!areOverridesAwaited()) {
        leaveOverrides();
    }
    announce();
}

void Session::setClip(ClipId clip) {
    cancel();
    leaveShot();
    history_.keepView(focus_);
    focus_ = {.objects = focus_.objects, .clip = clip};
    const FrameRange range = document().clip(clip).range;
    const Rate rate = document().rate;
    setTime(std::clamp(time_, rate.timeOf(range.first), rate.timeOf(range.last)));
}

void Session::goToSequenceFrame(int frame) {
    if (document().sequence.shots.empty()) {
        return;
    }
    const SequencePlace place = document().sequence.placeOf(frame);
    if (const ClipId clip = document().sequence.shots[place.shot].clip; clip != focus().clip) {
        cancel();
        history_.keepView(focus_);
        focus_ = {.objects = focus_.objects, .clip = clip};
    }
    const bool cuts = std::exchange(shot_, place.shot) != place.shot;
    setTime(document().rate.timeOf(place.frame));
    announce(cuts ? Change::Mode : Change::None);
}

const SequenceShot* Session::shot() const {
    const std::vector<SequenceShot>& shots = document().sequence.shots;
    return shot_ && *shot_ < shots.size() && shots[*shot_].clip == focus().clip ? &shots[*shot_] : nullptr;
}

std::optional<int> Session::sequenceFrame() const {
    const SequenceShot* own = shot();
    const int frame = document().rate.nearestFrame(time_);
    if (!own || frame < own->range.first || frame > own->range.last) {
        return std::nullopt;
    }
    return document().sequence.startOf(*shot_) + frame - own->range.first;
}

void Session::leaveShot() {
    announce(std::exchange(shot_, std::nullopt) ? Change::Mode : Change::None);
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

void Session::enter(const EditContext& context) {
    time_ = context.time;
    mode_ = {context.autoKey, context.style, mode_.subject, context.pose, context.stepped};
}

void Session::leaveOverrides() {
    const Overrides& overrides = history_.document().overrides;
    if (!overrides.values.empty() && !overrides.holdAt(focus_.clip, time_)) {
        Document left = history_.document();
        if (observer) {
            observer->onLeavingOverrides({left, focus_, context()});
        }
        left.overrides = {};
        history_.keepView(focus_);
        history_.record(translate("Leave unkeyed changes"), std::move(left));
        announce(Change::History);
        onNotice(translate("Changes that were not keyed have been left behind. Undo brings them back."));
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
                   const std::optional<EditorState>& editor) {
    onLeaving();
    gesture_.reset();
    if (observer) {
        observer->onOpen();
    }
    sources_.clear();
    shot_.reset();
    last_.reset();
    focus_ = {.clip = document.clips.front().id};
    time_ = document.rate.timeOf(document.clips.front().range.first);
    if (editor && document.findClip(editor->clip)) {
        focus_ = {.objects = editor->selection, .clip = editor->clip, .layer = editor->layer};
        dropWhatIsGone(focus_, document);
        const double furthest = document.rate.timeOf(FrameRange::limit);
        time_ = std::clamp(editor->time, -furthest, furthest);
    }
    mode_.pose = Pose::Posed;
    saved_ = origin == Origin::Saved ? document : Document();
    history_ = History(std::move(document));
    file_ = std::move(file);
    returnToOverrides();
    announce(Change::Mode | Change::File | Change::History | Change::Clip | Change::Objects);
}

void Session::resume(const Draft& draft) {
    open(draft.document, draft.file);
    focus_ = draft.focus;
    clipboard_ = draft.clipboard;
    enter(draft.context);
    announce();
}

void Session::noteSaved(Document saved, std::filesystem::path file) {
    saved_ = std::move(saved);
    file_ = std::move(file);
    announce(Change::History);
}

void Session::announce(Change also) {
    const Draft before = std::exchange(announced_, {document(), focus(), context(), clipboard_, {}, file_});
    const auto when = [](bool differs, Change change) { return differs ? change : Change::None; };
    const Change changes =
        also | when(before.document != document(), Change::Document) |
        when(index_.follow(document()), Change::Hierarchy) |
        when(before.focus.objects != selection() || before.focus.points != focus().points ||
                 before.focus.handles != focus().handles || before.focus.parts != focus().parts,
             Change::Objects) |
        when(before.focus.work != focus().work, Change::Mode) | when(before.focus.keys != focus().keys, Change::Keys) |
        when(before.focus.clip != focus().clip, Change::Clip) |
        when(before.focus.layer != focus().layer, Change::Layer) | when(before.context.time != time_, Change::Time);

    if (changes != Change::None) {
        onChange(changes);
    }
}

} // namespace inbetween
