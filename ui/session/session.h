#pragma once

#include "core/base/error.h"
#include "core/base/progress.h"
#include "core/document/hierarchy.h"
#include "core/document/history.h"
#include "core/edit/keys/key_selection.h"
#include "core/edit/paths/points.h"
#include "core/evaluate/evaluator.h"
#include "core/io/project/editor_state.h"
#include "core/modelling/mesh_selection.h"
#include "ui/session/frame_source.h"
#include "ui/session/job.h"
#include "ui/session/scene_index.h"

#include <QObject>
#include <QPointer>

#include <deque>
#include <filesystem>

namespace inbetween {

/// What the artist is working on. It is outside the document, but undo brings it back.
struct Focus {
    ObjectIds objects{}; ///< The last is the active one.
    Points points{};     ///< Of the active object.
    FeatureId handles{}; ///< The deformer of the active object whose handles show. Null for the last that has any.
    MeshWork work{};     ///< On the active object, which has a stored mesh.
    Shared<MeshSelection> parts{MeshSelection()}; ///< Of the mesh that is being edited.
    Shared<KeySelection> keys{KeySelection()};
    ClipId clip{};
    ObjectId layer{}; ///< One of the clip's, or null for its base.

    bool operator==(const Focus&) const = default;
};

/// Takes out of a focus whatever the document no longer has.
void dropWhatIsGone(Focus& focus, const Document& document);

/// What an edit alters.
struct Draft {
    Document document;
    Focus focus;
    EditContext context;
    QString notice{}; ///< What to tell the artist once the edit is made.

    const KeySelection& keys() const { return *focus.keys; }
    void choose(KeySelection chosen) { focus.keys = Shared(std::move(chosen)); }
    /// Ends an edit. Throws an Error if it has passed a limit or made a loop.
    void check(const Document& before);
};

using Edit = std::function<void(Draft&)>;
/// Is given the draft of an edit that has been made, or is being previewed.
using AfterEdit = std::function<void(const Draft&)>;

enum class Change : std::uint16_t {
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
Q_DECLARE_FLAGS(Changes, Change)
Q_DECLARE_OPERATORS_FOR_FLAGS(Changes)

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

/// One open project, and the only way to change it. Panels read it, and redraw when it says what has changed.
class Session : public QObject {
    Q_OBJECT

public:
    Session();

    /// During a gesture, these are as the gesture has them so far.
    const Document& document() const { return gesture_ ? gesture_->draft.document : history_.document(); }
    const Focus& focus() const { return gesture_ ? gesture_->draft.focus : focus_; }
    const ObjectIds& selection() const { return focus().objects; }
    const KeySelection& keys() const { return *focus().keys; }
    /// Null when nothing is selected.
    ObjectId active() const { return selection().empty() ? ObjectId() : selection().back(); }
    bool activeIsSpatial() const { return active() && isSpatial(document().object(active()).kind); }
    bool editsMesh() const { return focus().work.edits(active()); }
    bool paintsMesh() const { return focus().work.paints(active()); }

    const Clip& clip() const { return document().clip(focus().clip); }
    const Layer& layer() const { return clip().layer(focus().layer); }
    bool inGesture() const { return gesture_.has_value(); }
    double time() const { return time_; }
    const Mode& mode() const { return mode_; }
    EditContext context() const;
    Request request() const;
    const Frame& frame() const;
    /// Evaluates the frame at a time on another thread, and calls `then` when going there would cost nothing.
    void prepareFrame(double time, std::function<void()> then) const;
    /// Whether the frame that was last given out was waiting for a simulation.
    bool showsPendingFrame() const { return frame_.pending; }
    /// Has whatever shows a simulation drawn again.
    void noteSimulated() { announce(Change::Simulation); }
    const SceneIndex& index() const { return index_; }
    const History& history() const { return history_; }

    /// Makes one undo step. If the edit throws an Error, nothing changes, `refused` is sent and it gives false.
    bool edit(const QString& name, const Edit& change);
    /// The same on another thread, so the edit reads nothing but its draft and what it holds. One that takes more than
    /// a moment shows as a job, while the artist goes on, and starts again if the document changes meanwhile. Such
    /// edits are made in the order that they were asked for.
    void run(const QString& name, Edit change, AfterEdit then = {});
    bool isEditing() const { return !tasks_.empty(); }
    void cancelEdits();
    /// Whether any job that was announced by `began` is still running.
    bool isBusy() const { return jobs_ > 0; }
    /// The names of the work that quitting would stop.
    QStringList unfinishedWork() const;
    /// Counts as such for as long as `owner` lives.
    void noteUnfinished(const QObject* owner, const QString& name);
    /// Shows an edit without recording it. Each starts from the document as it was before the gesture.
    void preview(Edit change);
    /// The same as `run` would, for an edit that does not depend on the time.
    void runPreview(const QString& name, Edit change, AfterEdit then);
    /// These end a gesture, and do nothing outside one.
    void commit(const QString& name);
    void cancel();
    void goTo(std::size_t step);

    void select(ObjectIds objects);
    void selectPoints(Points points);
    void selectParts(MeshSelection parts);
    void selectKeys(KeySelection keys);
    /// Leaving the time or the clip of changes that were not keyed drops them, as a step that can be undone.
    void setTime(double time);
    void setClip(ClipId clip);
    void setLayer(ObjectId layer);
    void setMode(const std::function<void(Mode&)>& change);

    /// Starts afresh. `file` is empty for a project that has none yet.
    void open(Document document, std::filesystem::path file, Origin origin = Origin::Saved,
              const std::optional<EditorState>& state = {});
    void noteSaved(Document saved, std::filesystem::path file);
    const std::filesystem::path& file() const { return file_; }
    /// The models that were opened or imported, which no export may replace.
    const std::vector<std::filesystem::path>& sources() const { return sources_; }
    void noteSource(std::filesystem::path source) { sources_.push_back(std::move(source)); }
    bool modified() const { return history_.document() != saved_; }

    /// Calls `respond` now, and after any of these changes for as long as `owner` lives.
    void watch(QObject* owner, Changes interest, const std::function<void()>& respond) const;

signals:
    void changed(inbetween::Changes changes);
    void refused(const QString& reason);
    /// Something worth knowing that needs no answer.
    void noticed(const QString& notice);
    /// A notice with a button. It stands until the document, the selection or the time changes.
    void offered(const QString& notice, const QString& label, const std::function<void()>& accept);
    /// Work that the artist may want to watch or cancel.
    void began(inbetween::Job* job, const QString& name);

private:
    struct Gesture {
        Edit change; ///< Empty if it need not be made again at another time.
        Draft draft;
    };
    struct Task {
        QString name;
        Edit change;
        AfterEdit then;
        Focus focus;
        EditContext context;
        bool previews = false;
        bool isStale = false; ///< It has just finished on a document that is no longer the current one.
    };

    std::optional<Draft> tried(const Edit& change);
    void enqueue(Task task);
    void startTask();
    void finishTask(const Draft& start, Draft done);
    void dropPreviewTasks();
    void record(const QString& name, Draft draft);
    void leaveOverrides();
    void returnToOverrides();
    /// Tells panels of whatever differs from what they were last told.
    void announce(Changes also = {});

    History history_;
    Focus focus_;
    std::optional<Gesture> gesture_;
    double time_ = 0;
    Mode mode_;
    std::filesystem::path file_;
    Document saved_;
    Draft announced_;
    SceneIndex index_;
    int jobs_ = 0;
    std::deque<Task> tasks_; ///< The first is running.
    QPointer<Job> running_;
    std::map<const QObject*, QString> unfinished_;
    std::vector<std::filesystem::path> sources_;

    mutable FrameSource frames_;
    mutable Frame frame_;
    mutable bool isFrameStale_ = true;
};

/// The changes after which the scene may look different.
constexpr Changes sceneChanges = Change::Document | Change::Clip | Change::Time | Change::Mode | Change::Simulation;

} // namespace inbetween
