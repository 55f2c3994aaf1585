#pragma once

#include "core/base/error.h"
#include "core/commands/framework/command.h"
#include "core/document/history.h"
#include "core/io/project/editor_state.h"

#include <filesystem>

namespace inbetween {

/// A set of the things that have changed.
enum class Change : std::uint16_t {
    None = 0,
    Document = 1,
    Objects = 2,
    Keys = 4,
    Clip = 8,
    Time = 16,
    Mode = 32,
    File = 64,
    History = 128,
    Layer = 256,
    Hierarchy = 512,   ///< Objects have come or gone, or changed their parent or name.
    Simulation = 1024, ///< More of it has been solved.
};

constexpr Change operator|(Change a, Change b) {
    return static_cast<Change>(static_cast<unsigned>(a) | static_cast<unsigned>(b));
}

constexpr bool overlap(Change a, Change b) {
    return (static_cast<unsigned>(a) & static_cast<unsigned>(b)) != 0;
}

/// What Delete, Copy and their like act on: it follows the panel that was last clicked.
enum class Subject : std::uint8_t { Objects, Keys };

/// Recovered work counts as modified from the start.
enum class Origin : std::uint8_t { Saved, Recovered };

/// How edits and playback behave. It is outside the document.
struct Mode {
    bool autoKey = false;
    KeyStyle style{};
    Subject subject = Subject::Objects;
    Pose pose = Pose::Posed; ///< At rest, moving a joint changes the skeleton and not the pose.
    bool stepped = false;    ///< Every curve shows as if it held its last key.

    bool operator==(const Mode&) const = default;
};

/// Is told of all that changes a session's history, just before it happens.
class SessionObserver {
public:
    virtual ~SessionObserver() = default;

    virtual void onCommand(const Invocation& invocation, const Draft& start, const Draft& result) = 0;
    /// The next command takes the place of the last, and of its undo step if it made one.
    virtual void onAdjusting(bool undoes) = 0;
    /// Negative for undo.
    virtual void onJump(std::ptrdiff_t steps) = 0;
    /// The playhead has left changes that were not keyed.
    virtual void onLeavingOverrides(const Draft& now) = 0;
    virtual void onOpen() = 0;
};

/// One open project: its history, selection and playhead. Only a command changes its document.
class Session {
public:
    Session();
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    virtual ~Session() = default;

    /// During a gesture, these are as the gesture has them so far.
    const Document& document() const { return gesture_ ? gesture_->draft.document : history_.document(); }
    const Focus& focus() const { return gesture_ ? gesture_->draft.focus : focus_; }
    /// As it was before the gesture.
    const Focus& recordedFocus() const { return focus_; }
    /// The document, focus and context at once, as a command's requirement sees it.
    const Draft& state() const { return announced_; }
    const ObjectIds& selection() const { return focus().objects; }
    const KeySelection& keys() const { return *focus().keys; }
    ObjectId active() const { return focus().active(); }

    bool editsMesh() const { return focus().work.edits(active()); }
    bool paintsMesh() const { return focus().work.paints(active()); }

    const Clip& clip() const { return document().clip(focus().clip); }
    const Layer& layer() const { return clip().layer(focus().layer); }
    bool inGesture() const { return gesture_.has_value(); }
    double time() const { return time_; }
    const Mode& mode() const { return mode_; }
    EditContext context() const;
    const SceneIndex& index() const { return index_; }
    const History& history() const { return history_; }

    /// Why a command cannot apply now, or nothing.
    std::optional<std::string> obstacleTo(const Command& command) const { return command.obstacle(state(), index_); }
    /// Makes one undo step. If the command is refused, nothing changes and it gives false.
    bool perform(const Invocation& invocation);
    /// Shows a command's result without recording it. Each starts from the document as it was before the gesture.
    void preview(const Invocation& invocation);
    /// These end a gesture, and do nothing outside one.
    void commit();
    void cancel();
    void goTo(std::size_t step);

    /// The last that changed the document or has arguments to adjust. Null if there is none.
    const Invocation* lastCommand() const { return last_ ? &last_->invocation : nullptr; }
    /// Whether the document is still as that command left it.
    bool canAdjust() const;
    /// Runs it again with other arguments, from where it started and in place of its undo step.
    bool adjust(const Settings& arguments);

    void select(ObjectIds objects);
    void selectPoints(Points points);
    void selectParts(MeshSelection parts);
    void selectKeys(KeySelection keys);
    void changeFocus(const std::function<void(Focus&)>& change);
    /// Leaving the time or the clip of changes that were not keyed drops them, as a step that can be undone.
    void setTime(double time);
    void setClip(ClipId clip);
    /// Goes to the clip and the time that a frame of the sequence shows, and looks through that shot's camera from then
    /// on.
    void goToSequenceFrame(int frame);
    /// The one that was last gone to. Null once it, or its clip, has been left.
    const SequenceShot* shot() const;
    /// Nothing while the playhead is outside that shot.
    std::optional<int> sequenceFrame() const;
    void leaveShot();
    void setLayer(ObjectId layer);
    void setMode(const std::function<void(Mode&)>& change);

    /// Starts afresh. `file` is empty for a project that has none yet.
    void open(Document document, std::filesystem::path file, Origin origin = Origin::Saved,
              const std::optional<EditorState>& editor = {});
    /// Starts afresh from another session's state.
    void resume(const Draft& draft);
    void noteSaved(Document saved, std::filesystem::path file);
    const std::filesystem::path& file() const { return file_; }
    /// The models that were opened or imported, which no export may replace.
    const std::vector<std::filesystem::path>& sources() const { return sources_; }
    void noteSource(std::filesystem::path source) { sources_.push_back(std::move(source)); }
    bool modified() const { return history_.document() != saved_; }

    SessionObserver* observer = nullptr;

protected:
    /// A command, with all that it starts from.
    struct Step {
        Invocation invocation;
        Draft start;
        bool adjusts = false; ///< It takes the place of the last command.
    };

    /// From the recorded document. Throws an Error if the command cannot apply to it.
    Step stepFor(const Invocation& invocation, const Focus& from, const EditContext& at) const;
    /// Throws an Error unless `canAdjust`.
    Step adjustedStep(const Settings& arguments) const;
    /// Takes a step's result. A gesture that is under way starts again on top of it.
    void record(const Step& step, Draft result);
    /// Calls `onChange` with whatever differs from the last time.
    void announce(Change also = Change::None);
    /// Drops changes that were not keyed, as a step of its own, if the playhead is no longer at them.
    void leaveOverrides();
    /// Takes the playhead to such changes, if there are any.
    void returnToOverrides();

    /// Whether a command that has yet to finish was given at those changes. They then wait for it, or for an edit.
    virtual bool areOverridesAwaited() const { return false; }
    virtual void onChange(Change /*changes*/) {}
    virtual void onNotice(const std::string& /*notice*/) {}
    /// Is called while the Error of a refused command is being handled.
    virtual void onRefusal(const Error& /*error*/) { throw; }
    /// Undo or another project is about to replace the document.
    virtual void onLeaving() {}

private:
    struct Gesture {
        Step step;
        Draft draft;
    };
    struct LastCommand : Step {
        Document result;
    };

    std::optional<Gesture> attempt(const std::function<Step()>& prepare);
    bool finish(const std::function<Step()>& prepare);
    void enter(const EditContext& context);

    History history_;
    Focus focus_;
    Clipboard clipboard_;
    std::optional<Gesture> gesture_;
    std::optional<LastCommand> last_;
    double time_ = 0;
    std::optional<std::size_t> shot_;
    Mode mode_;
    std::filesystem::path file_;
    std::vector<std::filesystem::path> sources_;
    Document saved_;
    Draft announced_;
    SceneIndex index_;
};

} // namespace inbetween
