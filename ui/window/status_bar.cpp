#include "ui/window/status_bar.h"

#include "ui/session/job.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text.h"

#include <QLabel>
#include <QLayout>
#include <QPointer>
#include <QProgressBar>
#include <QPushButton>

namespace inbetween {

StatusBar::StatusBar(Workspace& workspace)
    : workspace_(&workspace), notice_(plainLabel({})), summary_(plainLabel({}, "hint")),
      offer_(pushButton({}, [this] { std::function<void()>{accept_}(); })) {
    setSizeGripEnabled(false);
    setContentsMargins(theme::gap, 0, 2 * theme::gap, 0);
    setFixedHeight(28);
    notice_->setAccessibleName(uiText("Notice"));
    summary_->setAccessibleName(uiText("Summary"));
    addPermanentWidget(notice_);
    addPermanentWidget(offer_);
    addPermanentWidget(summary_);
    offer_->setFocusPolicy(Qt::NoFocus);
    offer_->setStyleSheet("padding: 1px 8px; min-height: 0");
    offer_->hide();
    expiry_.setSingleShot(true);
    connect(&expiry_, &QTimer::timeout, notice_, &QLabel::clear);
    EditorSession& session = workspace.session;
    connect(&session, &EditorSession::refused, this, [this](const QString& text) { notify(text, theme::warning); });
    connect(&session, &EditorSession::noticed, this, [this](const QString& text) { notify(text, theme::focus); });
    connect(&session, &EditorSession::offered, this,
            [this](const QString& text, const QString& label, const std::function<void()>& accept) {
                notify(text, theme::selection);
                expiry_.stop();
                accept_ = accept;
                offer_->setText(label);
                offer_->show();
            });
    session.watch(this, Change::Document | Change::Time | Change::Objects | Change::Clip, [this] {
        if (!offer_->isHidden()) {
            notify({}, theme::focus);
        }
    });
    connect(&session, &EditorSession::began, this, [this](Job* job, const QString& name) { track(*job, name); });
    session.watch(this, Change::Objects | Change::Keys | Change::History, [this] { summarise(); });
    session.watch(this, Change::History, [this] {
        if (isRefusal_) {
            notice_->clear();
        }
    });
    connect(&pace_, &QTimer::timeout, this, [this] { summarise(); });
    connect(&workspace.playback, &Playback::toggled, this, [this] {
        workspace_->playback.playing() ? pace_.start(250) : pace_.stop();
        summarise();
    });
}

void StatusBar::notify(const QString& text, const QColor& colour) {
    offer_->hide();
    notice_->setStyleSheet("padding: 0 8px; color: " + colour.name());
    notice_->setText(fontMetrics().elidedText(text, Qt::ElideMiddle, width() * 2 / 3));
    expiry_.start(8000);
    isRefusal_ = colour == theme::warning;
}

void StatusBar::summarise() {
    const EditorSession& session = workspace_->session;
    QStringList parts;
    if (!session.selection().empty()) {
        parts << uiCount("%1 object", "%1 objects", session.selection().size());
    }
    if (!session.keys().empty()) {
        parts << uiCount("%1 key", "%1 keys", countKeys(session.keys()));
    }
    parts = {parts.empty() ? uiText("Nothing selected") : uiText("%1 selected", parts.join(", "))};
    if (const Playback& playback = workspace_->playback; playback.playing() && playback.measuredRate() > 0) {
        parts << uiText("%1 fps", QString::number(playback.measuredRate(), 'f', 1));
    }
    summary_->setText(parts.join(" · "));
}

void StatusBar::track(Job& job, const QString& name) {
    auto* busy = new QProgressBar;
    busy->setRange(0, 0);
    busy->setFixedWidth(80);
    busy->setTextVisible(false);
    auto* poll = new QTimer(&job);
    connect(poll, &QTimer::timeout, busy, [busy, &job] {
        busy->setMaximum(job.fraction() > 0 ? 100 : 0);
        busy->setValue(static_cast<int>(100 * job.fraction()));
    });
    poll->start(100);
    QWidget* row = inRow({plainLabel(name), busy});
    if (job.cancellable) {
        row->layout()->addWidget(
            iconButton("close", uiText("Cancel"), [job = QPointer(&job)] { job ? job->cancel() : void(); }));
    }
    insertPermanentWidget(0, row);
    connect(&job, &Job::ended, row, &QObject::deleteLater);
}

} // namespace inbetween
