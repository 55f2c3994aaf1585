#pragma once

#include "core/base/progress.h"
#include "ui/session/editor_session.h"

#include <QObject>
#include <QThreadPool>
#include <QTimer>

#include <memory>
#include <mutex>
#include <optional>

namespace inbetween {

class SimulationSet;

/// Solves the session's simulations on another thread: up to the playhead first, and then to the end of the clip.
class Simulator : public QObject {
    Q_OBJECT

public:
    explicit Simulator(EditorSession& session);
    ~Simulator() override;

    struct Reach {
        int frame;                   ///< The last one that is solved.
        std::optional<int> failedAt; ///< The first at which a solver has stopped.

        bool operator==(const Reach&) const = default;
    };

    /// Nothing if nothing is simulated.
    std::optional<Reach> reach() const;
    /// The same as it was when `advanced` was last sent, which is what the panels show.
    const std::optional<Reach>& reported() const { return reported_; }
    bool isBusy() const { return pace_.isActive(); }

signals:
    void advanced();

private:
    void restart();
    void solve(const Document& document, const Request& request, const Progress& progress);
    /// Passes on what the other thread has done.
    void report();

    EditorSession* session_;
    std::shared_ptr<Progress> progress_ = std::make_shared<Progress>();
    QTimer pace_; ///< It runs only while there is work.
    std::optional<Reach> reported_;
    bool hasNews_ = false; ///< Frames have been solved since the panels were last told.

    mutable std::mutex mutex_; ///< Guards the next.
    std::shared_ptr<SimulationSet> simulations_;
    QThreadPool worker_; ///< Last, since its end waits for work that uses the others.
};

} // namespace inbetween
