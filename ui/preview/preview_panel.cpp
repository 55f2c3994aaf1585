#include "ui/preview/preview_panel.h"

#include "core/base/files.h"
#include "core/commands/looks.h"
#include "core/commands/values.h"
#include "core/evaluate/queries/picking.h"
#include "core/evaluate/values.h"
#include "core/image/image_files.h"
#include "ui/editing/edit_drag.h"
#include "ui/preview/ahead_strip.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/number_field.h"
#include "ui/widgets/pictures.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QLayout>
#include <QMenu>
#include <QToolButton>

#include <algorithm>

namespace inbetween {
PreviewPanel::PreviewPanel(Workspace& workspace)
    : workspace_(&workspace), session_(&workspace.session), state_(plainLabel({}, "hint")),
      strip_(new AheadStrip(workspace, [this](double time) { return qualityAt(time); })) {
    strip_->hide();
    state_->setAccessibleName(uiText("Preview state"));
    state_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    state_->setIndent(2 * theme::gap);
    view_->onFocus = [this](const QPointF& place) { focusOn(place); };
    view_->onRegion = [this](const QRectF& region) {
        region_ = region;
        submit();
    };
    registerActions();
    inColumn({makeBar(), view_, state_}, this);
    view_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    session_->watch(this, animationChanges, [this] { submit(); });
    connect(&workspace.playback, &Playback::toggled, this, [this] { submit(); });
}

QWidget* PreviewPanel::strip() const {
    return strip_;
}

void PreviewPanel::registerActions() {
    Actions& actions = workspace_->actions;
    const auto again = [this] { submit(); };
    for (const Choice& method : schemaOf<Output>().find("method")->choices) {
        actions.action("method." + toQt(method.key))->setIconText(uiText(method.label));
    }
    actions.addChoice("previewFrom.shot", uiText("Shot camera"), {}, followsShot_, true, again);
    actions.addChoice("previewFrom.view", uiText("Working view"), {}, followsShot_, false, again);
    for (const int lines : {270, 540, Output::largestSide}) {
        const QString name = lines == Output::largestSide ? uiText("Full size") : uiText("%1 lines").arg(lines);
        actions.addChoice(QString("previewSize.%1").arg(lines), name, {}, lines_, lines, again);
    }
    for (const int gigabytes : {1, 4, 16}) {
        actions.addChoice(QString("previewMemory.%1").arg(gigabytes),
                          uiText("Keep up to %1 GB of frames").arg(gigabytes), {}, gigabytes_, gigabytes, again);
    }
    actions.addSwitch("preview.pause", uiText("Pause the preview"), "pause", paused_, again);
    actions.addSwitch("preview.ahead", uiText("Render ahead"), "ahead", ahead_, again);
    const auto offerTool = [&](const QString& name, const QString& label, PreviewView::Tool tool) {
        actions.add({"preview." + name,
                     label,
                     name,
                     [this, tool] {
                         view_->tool = view_->tool == tool ? PreviewView::Tool::Pan : tool;
                         if (view_->tool == PreviewView::Tool::Pan && tool == PreviewView::Tool::Region) {
                             view_->onRegion({0, 0, 1, 1});
                         }
                     },
                     {},
                     [this, tool] { return view_->tool == tool; }});
    };
    offerTool("focus", uiText("Click to focus"), PreviewView::Tool::Focus);
    offerTool("region", uiText("Render a region"), PreviewView::Tool::Region);
    actions.add({"preview.fit", uiText("Fit the preview"), "frame-all", [this] { view_->fit(); }});
    actions.add({"preview.snapshot",
                 uiText("Snapshot to wipe against"),
                 "wipe",
                 [this] { view_->toggleSnapshot(); },
                 {},
                 [this] { return view_->hasSnapshot(); }});
    actions.add({"preview.save", uiText("Save the preview's picture…"), "save", [this] {
                     askFileToSave(this, uiText("Save picture"), uiText("Pictures"), {".png", ".jpg", ".jpeg"},
                                   "preview.png", [this](const QString& path) { save(path); });
                 }});
}

QWidget* PreviewPanel::makeBar() {
    const Actions& actions = workspace_->actions;
    const auto channel = [this] {
        return Channel{Document::scene, session_->document().object(Document::scene).featureOf<Output>()->id,
                       "exposure"};
    };
    auto* exposure = new NumberField({" EV", 2, 0.01, -20, 20});
    exposure->setAccessibleName(uiText("Preview exposure"));
    exposure->setToolTip(uiText("Exposure, for exported frames too"));
    exposure->setFixedWidth(72);
    connectEdit(*exposure, *session_, [channel](double stops) -> Invocation {
        return {SetValue{{{channel()}}, Vec4(static_cast<float>(stops), 0, 0, 0)}, translate("Change Exposure")};
    });
    session_->watch(exposure, sceneChanges, [this, exposure, channel] {
        exposure->setValue(numbersAt(session_->document(), session_->request(), channel())[0]);
    });
    QToolButton* size =
        menuButton(uiText("Size"), uiText("How large it renders, and how much it keeps"),
                   [&actions](QMenu& menu) { actions.fill(menu, {"previewSize.", "-", "previewMemory."}); });
    return inWrappingRow(
        {inRow({actions.button("preview.pause"), actions.button("preview.ahead"),
                actions.chooser("method.", uiText("How it is rendered, for exported frames too")),
                actions.chooser("previewFrom.", uiText("What the preview looks through"))}),
         inRow({size, exposure}),
         inRow({actions.button("preview.focus"), actions.button("preview.region"), actions.button("preview.fit"),
                actions.button("preview.snapshot"), actions.button("preview.save")})});
}

void PreviewPanel::showEvent(QShowEvent*) {
    if (!previewer_) {
        previewer_.emplace([this] {
            if (!hasNews_.exchange(true)) {
                QMetaObject::invokeMethod(this, [this] { takeNews(); }, Qt::QueuedConnection);
            }
        });
    }
    strip_->show();
    submit();
}

void PreviewPanel::hideEvent(QHideEvent*) {
    if (previewer_) {
        previewer_->pause();
    }
    if (strip_) {
        strip_->hide();
    }
}

void PreviewPanel::setWorkingView(const PlacedCamera& camera) {
    if (std::exchange(workingView_, camera) != camera && isVisible() && !shotCamera()) {
        submit();
    }
}

const PlacedCamera* PreviewPanel::shotCamera() const {
    return followsShot_ ? session_->frame().activeCamera() : nullptr;
}

void PreviewPanel::submit() {
    if (!previewer_ || !isVisible()) {
        return;
    }
    const Document& document = session_->document();
    const Output& output = outputOf(document);
    const int lines = std::min(lines_, output.height);
    const auto corner = [](const QPointF& point) { return Vec2(point.x(), point.y()); };
    Request request = session_->request();
    request.work = {};
    previewer_->show({document,
                      request,
                      shotCamera() ? std::nullopt : std::optional(workingView_),
                      {std::max(qRound(output.aspect() * static_cast<float>(lines)), 1), lines},
                      {corner(region_.topLeft()), corner(region_.bottomRight())},
                      ahead_ && !session_->inGesture(),
                      workspace_->playback.playing(),
                      static_cast<std::size_t>(gigabytes_) << 30U,
                      paused_});
    takeNews();
    const int forCoarse = !paused_ && qualityAt(request.time) == PreviewQuality::None ? 50 : 0;
    onHurry(workspace_->playback.playing() && qualityAt(request.time) > PreviewQuality::Coarse ? 1000 : forCoarse);
}

void PreviewPanel::takeNews() {
    hasNews_ = false;
    const Shared<PreviewImage> latest = previewer_ ? previewer_->latest() : Shared<PreviewImage>();
    view_->advice = toQt(previewer_ ? previewer_->failure() : "");
    if (std::exchange(shown_, latest) != latest) {
        view_->showImage(*latest, outputOf(session_->document()).aspect());
        view_->repaint();
        if (!workspace_->playback.playing() || latest->quality == PreviewQuality::Coarse) {
            onHurry(0);
        }
    } else if (!view_->advice.isEmpty()) {
        view_->update();
    }
    if (latest) {
        state_->setText(uiText("%1Frame %2 · %3×%4 · %5 of %6 samples · %7 s%8")
                            .arg(paused_ ? uiText("Paused · ") : "")
                            .arg(session_->document().rate.nearestFrame(latest->time))
                            .arg(latest->image.width)
                            .arg(latest->image.height)
                            .arg(latest->samples)
                            .arg(outputOf(session_->document()).samples)
                            .arg(shortNumber(latest->seconds, 1), latest->denoised ? uiText(" · denoised") : ""));
    }
    if (auto* strip = dynamic_cast<AheadStrip*>(strip_.data())) {
        strip->refresh();
    }
}

void PreviewPanel::focusOn(const QPointF& place) {
    const PlacedCamera* camera = shotCamera();
    if (!camera) {
        emit session_->refused(uiText("Only a camera can be focused. Add one, and let the preview follow it."));
        return;
    }
    const Ray ray = camera->rayThrough({2 * place.x() - 1, 1 - 2 * place.y()}, outputOf(session_->document()).aspect());
    if (const auto met = pickSurface(session_->frame(), ray,
                                     [](const PlacedObject& object) { return object.visible && !object.guide; })) {
        session_->perform(FocusCamera{camera->id, met->distance * ray.direction.dot(camera->forward())});
    }
}

void PreviewPanel::save(const QString& path) try {
    if (!shown_) {
        throw Error("Open the preview first.");
    }
    const Pixels pixels = toPixels(view_->picture());
    writeFileAtomically(path.toStdString(),
                        extensionOf(path.toStdString()) == ".png" ? encodePng(pixels) : encodeJpeg(pixels));
} catch (const Error& error) {
    showMessage(this, uiText("Cannot save the picture"), error.what());
}

} // namespace inbetween
