#include "ui/timeline/phoneme_lane.h"

#include "core/edit/face/lip_sync.h"
#include "ui/editing/edit_drag.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

namespace inbetween {
namespace {

constexpr int phonemeRow = 22;

/// Each with an English word that has it.
void addPhoneChoices(QMenu& menu, std::optional<Phone> now, const std::function<void(Phone)>& choose) {
    static const QStringList samples =
        QString(
            "spa cat cup law cow eye bed bird day sit see go boy book too bee chin do this fee go he jam key lay me "
            "no sing pea red sea she tea thin van we yes zoo vision")
            .split(' ');
    QMenu* vowels = menu.addMenu(uiText("Vowel"));
    QMenu* consonants = menu.addMenu(uiText("Consonant"));
    for (int place = 0; place < samples.size(); ++place) {
        const auto phone = static_cast<Phone>(place);
        addChoice(isVowel(phone) ? *vowels : *consonants, toQt(symbolOf(phone)) + '\t' + samples[place], phone == now,
                  [choose, phone] { choose(phone); });
    }
}

} // namespace

PhonemeLane::PhonemeLane(Workspace& workspace) : TimeLane(workspace, "phoneme lane", phonemeRow) {
    session().watch(this, Change::Document | Change::Clip, [this] {
        speakers_.clear();
        for (const Sound& sound : session().clip().sounds) {
            if (sound.speech != Speech() && std::ranges::count(speakers_, sound.speech.speaker) == 0) {
                speakers_.push_back(sound.speech.speaker);
            }
        }
        setFixedHeight(phonemeRow * std::clamp(static_cast<int>(speakers_.size()), 1, 4));
    });
}

QRectF PhonemeLane::rectOf(std::size_t sound, std::size_t phoneme) const {
    const Sound& own = session().clip().sounds[sound];
    const double row = static_cast<double>(height()) / static_cast<double>(speakers_.size());
    const double top = row * static_cast<double>(std::ranges::find(speakers_, own.speech.speaker) - speakers_.begin());
    return {QPointF(xOf(own.start + own.speech.phonemes[phoneme].start), top + 2),
            QPointF(xOf(own.start + own.speech.phonemes[phoneme].end), top + row - 2)};
}

std::optional<std::size_t> PhonemeLane::soundAt(const QPointF& at) const {
    std::optional<std::size_t> nearest;
    double least = HUGE_VAL;
    for (std::size_t sound = 0; sound < session().clip().sounds.size(); ++sound) {
        if (const std::size_t count = session().clip().sounds[sound].speech.phonemes.size(); count > 0) {
            const QRectF whole = rectOf(sound, 0) | rectOf(sound, count - 1);
            const double away = std::max({whole.left() - at.x(), at.x() - whole.right(), 0.0});
            if (away < least && at.y() >= whole.top() - 2 && at.y() <= whole.bottom() + 2) {
                least = away;
                nearest = sound;
            }
        }
    }
    return nearest;
}

std::optional<ChangePhoneme> PhonemeLane::changeAt(const QPointF& at) const {
    const std::optional<std::size_t> sound = soundAt(at);
    for (std::size_t phoneme = 0; sound && phoneme < session().clip().sounds[*sound].speech.phonemes.size();
         ++phoneme) {
        if (const QRectF box = rectOf(*sound, phoneme); at.x() >= box.left() && at.x() <= box.right()) {
            using enum ChangePhoneme::Action;
            const double edge = std::min(5.0, box.width() / 4);
            const auto end = at.x() > box.right() - edge ? MoveEnd : Move;
            return ChangePhoneme{at.x() < box.left() + edge ? MoveStart : end, static_cast<int>(*sound),
                                 static_cast<int>(phoneme)};
        }
    }
    return std::nullopt;
}

std::optional<Drag> PhonemeLane::grab(const Pointer& pointer) {
    const std::optional<ChangePhoneme> change = changeAt(pointer.at);
    if (!change) {
        return scrub(pointer);
    }
    return editDrag(
        session(),
        [this, moved = *change](const Pointer& now) mutable -> Invocation {
            // Phonemes are about two frames long, so they do not snap.
            const double seconds = (now.steady.x() - now.start.x()) / view().scale().pixelsPerSecond;
            moved.amount = static_cast<float>(now.amount().value_or(session().document().rate.frameAt(seconds)));
            return moved;
        },
        [this, time = snappedTimeAt(pointer)](bool clicked) { clicked ? session().setTime(time) : void(); });
}

QString PhonemeLane::hover(const Pointer& pointer) {
    const std::optional<ChangePhoneme> change = changeAt(pointer.at);
    setCursor(change && change->action != ChangePhoneme::Action::Move ? Qt::SizeHorCursor : Qt::ArrowCursor);
    return change ? uiText("%1 · Drag it or its ends · Right-click: correct it",
                           symbolOf(session().clip().sounds[change->sound].speech.phonemes[change->phoneme].phone))
                  : uiText("Right-click: insert a phoneme");
}

void PhonemeLane::fillMenu(QMenu& menu, const Pointer& pointer) {
    using enum ChangePhoneme::Action;
    if (const std::optional<ChangePhoneme> at = changeAt(pointer.at)) {
        const Phoneme own = session().clip().sounds[at->sound].speech.phonemes[at->phoneme];
        const auto change = [this, place = *at](ChangePhoneme::Action action, float amount, Phone phone) {
            session().perform(ChangePhoneme{action, place.sound, place.phoneme, amount, phone});
        };
        addPhoneChoices(menu, own.phone, std::bind_front(change, Set, 0));
        if (isVowel(own.phone)) {
            menu.addAction(uiText("Open wider"),
                           [=] { change(Stress, std::min(own.stress + 0.25F, Phoneme::strongest), own.phone); });
            menu.addAction(uiText("Open less"), [=] { change(Stress, std::max(own.stress - 0.25F, 0.0F), own.phone); });
        }
        menu.addAction(uiText("Remove phoneme"), [=] { change(Remove, 0, own.phone); });
        menu.addSeparator();
    }
    if (const std::optional<std::size_t> sound = soundAt(pointer.at)) {
        const auto frame = static_cast<float>(session().document().rate.frameAt(view().scale().timeAt(pointer.at.x())));
        addPhoneChoices(*menu.addMenu(uiText("Insert phoneme")), std::nullopt,
                        [this, place = static_cast<int>(*sound), frame](Phone phone) {
                            session().perform(InsertPhoneme{place, frame, phone});
                        });
    }
    workspace().actions.fill(menu, {"face.lipSync"});
}

void PhonemeLane::paintContent(QPainter& painter) {
    view().paintBackdrop(painter);
    QFont small = font();
    small.setPixelSize(10);
    painter.setFont(small);
    painter.setPen(theme::text);
    for (std::size_t sound = 0; sound < session().clip().sounds.size(); ++sound) {
        const Buffer<Phoneme>& phonemes = session().clip().sounds[sound].speech.phonemes;
        for (std::size_t place = 0; place < phonemes.size(); ++place) {
            const QRectF box = rectOf(sound, place);
            if (box.right() < 0 || box.left() > width()) {
                continue;
            }
            const Phone phone = phonemes[place].phone;
            const QColor consonant = visemeOf(phone) == Viseme::PP ? theme::warning : theme::dimText;
            painter.fillRect(box.adjusted(0, 0, box.width() > 3 ? -1 : 0, 0),
                             theme::faded(isVowel(phone) ? theme::focus : consonant,
                                          isHeard(session().clip().sounds[sound], phonemes[place]) ? 0.5F : 0.15F));
            if (const QString symbol = toQt(symbolOf(phone));
                painter.fontMetrics().horizontalAdvance(symbol) <= box.width()) {
                painter.drawText(box, Qt::AlignCenter, symbol);
            }
        }
    }
}

} // namespace inbetween
