#pragma once

#include "ui/state/workspace.h"

#include <QStatusBar>

class QLabel;
class QPushButton;

namespace inbetween {

class Job;

/// What the mouse does, then notices, running jobs, the selection and the measured rate.
class StatusBar : public QStatusBar {
public:
    explicit StatusBar(Workspace& workspace);

private:
    /// Shows a job, with a button to cancel it, until it ends.
    void track(Job& job, const QString& name);
    void notify(const QString& text, const QColor& colour);
    void summarise();

    Workspace* workspace_;
    QLabel* notice_;
    QLabel* summary_;
    QPushButton* offer_;
    std::function<void()> accept_;
    bool isRefusal_ = false; ///< Such a notice goes when a later edit succeeds.
    QTimer expiry_;
    QTimer pace_;
};

} // namespace inbetween
