#include "ui/face/face_panel.h"

#include "core/commands/face/faces.h"
#include "ui/editing/edit_slider.h"
#include "ui/face/pad_board.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QScrollArea>

namespace inbetween {
namespace {

class FacePanel : public QWidget {
public:
    explicit FacePanel(Workspace& workspace)
        : session_(&workspace.session), pads_(new PadBoard(workspace.session)), sliders_(inColumn({})),
          advice_(plainLabel({}, "hint")) {
        QToolButton* mirror =
            iconButton("mirror", uiText("Pose both sides"), [this] { pads_->mirrors = !pads_->mirrors; });
        mirror->setCheckable(true);
        mirror->setChecked(pads_->mirrors);
        advice_->setWordWrap(true);
        advice_->setMargin(2 * theme::gap);
        sliders_->layout()->setContentsMargins(theme::gap, theme::gap, theme::gap, theme::gap);
        sliders_->layout()->setSpacing(2);
        auto* scroller = new QScrollArea;
        scroller->setWidgetResizable(true);
        scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        scroller->setWidget(inColumn({advice_, pads_, sliders_, nullptr}));
        const Actions& actions = workspace.actions;
        inColumn({inRow({mirror, actions.button("face.key"), actions.button("face.reset"), nullptr,
                         actions.button("face.eyes"), actions.button("face.lipSync")},
                        theme::gap),
                  scroller},
                 this);
        workspace.supply<ChangeFace>(
            [this](ChangeFace& change) { change.object = isVisible() && face_ ? face_->speaker() : change.object; });
        session_->watch(this, Change::Document | Change::Objects, [this] { findFace(); });
        session_->watch(this, animationChanges, [this] { showWeights(); });
    }

protected:
    void showEvent(QShowEvent*) override { findFace(); }

private:
    bool isWhole(const Face& face) const {
        return std::ranges::all_of(face.dials, [this](const FaceDial& dial) {
            return session_->document().findProperty(dial.channels.front());
        });
    }

    void findFace() {
        if (isVisible() && session_->inGesture() && (!face_ || isWhole(*face_))) {
            return;
        }
        const std::vector<FaceDial> before = face_ ? face_->dials : std::vector<FaceDial>();
        const ObjectId last = face_ ? face_->speaker() : ObjectId();
        face_.reset();
        advice_->clear();
        try {
            if (isVisible()) {
                const Face selected(session_->document(), session_->request(), session_->active());
                face_ = selected.isEmpty() ? chosenFace(session_->document(), session_->request(), last) : selected;
            }
        } catch (const Error& error) {
            advice_->setText(error.what());
        }
        if (face_ && face_->dials.empty()) {
            advice_->setText(uiText("This face has only a jaw, which Lip sync can move. Deform adds blend shapes."));
        }
        advice_->setHidden(advice_->text().isEmpty());
        pads_->showFace(face_ ? &*face_ : nullptr);
        if (!face_ || face_->dials != before) {
            makeSliders();
        }
        showWeights();
    }

    void makeSliders() {
        std::ranges::for_each(std::exchange(bars_, {}), [](EditSlider* bar) {
            bar->hide();
            bar->deleteLater();
        });
        for (const FaceDial& dial : face_ ? face_->dials : std::vector<FaceDial>()) {
            auto* bar = new EditSlider(
                *session_, [this, speaker = face_->speaker(), name = dial.name](double value) -> Invocation {
                    return SetFaceDial{{speaker}, name, static_cast<float>(value), pads_->mirrors};
                });
            bar->setAccessibleName(toQt(dial.name));
            sliders_->layout()->addWidget(bars_.emplace_back(bar));
        }
    }

    void showWeights() {
        for (std::size_t place = 0; face_ && place < bars_.size(); ++place) {
            const FaceDial& dial = face_->dials[place];
            const float weight = numbersAt(session_->document(), session_->request(), dial.channels.front())[0];
            bars_[place]->setLook(
                {.value = weight,
                 .caption = toQt(dial.name) + (std::abs(weight) < 0.005F ? "" : "  " + shortNumber(weight, 2))});
        }
    }

    EditorSession* session_;
    PadBoard* pads_;
    QWidget* sliders_;
    QLabel* advice_;
    std::vector<EditSlider*> bars_;
    std::optional<Face> face_;
};

} // namespace

QWidget* makeFacePanel(Workspace& workspace) {
    return new FacePanel(workspace);
}

} // namespace inbetween
