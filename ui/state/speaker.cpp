#include "ui/state/speaker.h"

#include <QAudio>
#include <QAudioDevice>
#include <QAudioFormat>
#include <QAudioSink>
#include <QIODevice>
#include <QMediaDevices>
#include <QMetaObject>
#include <QTimer>

#include <chrono>
#include <optional>

namespace inbetween {

class Speaker::Feeder : public QObject {
public:
    using Clock = std::chrono::steady_clock;

    Feeder() { connect(timer_, &QTimer::timeout, this, &Feeder::feed); }

    void play(const SoundCue& cue, Clock::time_point began, const QAudioDevice& device) {
        cue_ = cue;
        began_ = began;
        place_.reset();
        if (!sink_ && !cue.mix.voices.empty() && !device.isNull()) {
            open(device);
        }
    }

private:
    static constexpr double bufferSeconds = 0.06;
    static constexpr double mostDrift = 0.04;
    static constexpr double lingerSeconds = 2;

    void open(const QAudioDevice& device) {
        QAudioFormat format;
        format.setSampleRate(audioRate);
        format.setChannelCount(2);
        format.setSampleFormat(QAudioFormat::Int16);
        sink_ = std::make_unique<QAudioSink>(device, format);
        sink_->setBufferSize(static_cast<qsizetype>(bufferSeconds * audioRate * sizeof(AudioSample)));
        stream_ = sink_->start();
        timer_->start(5);
    }

    void feed() {
        const double elapsed = std::chrono::duration<double>(Clock::now() - began_).count();
        if (!stream_ || sink_->state() == QAudio::StoppedState || (elapsed > lingerSeconds && cue_.isOver(elapsed))) {
            timer_->stop();
            sink_.reset();
            return;
        }
        // What is written now is heard after what is queued. The picture follows the wall clock, so the sound is put
        // back in step with that whenever the device's own clock has strayed from it. A snatch is heard whole.
        const double queued =
            static_cast<double>(sink_->bufferSize() - sink_->bytesFree()) / sizeof(AudioSample) / audioRate;
        if (!std::holds_alternative<PlayOrder>(cue_.playhead)) {
            place_ = place_.value_or(0);
        } else if (!place_ || std::abs(*place_ - elapsed - queued) > mostDrift) {
            place_ = elapsed + queued;
        }
        std::vector<AudioSample> samples(sink_->bytesFree() / sizeof(AudioSample));
        for (std::size_t index = 0; index < samples.size(); ++index) {
            samples[index] = cue_.sampleAt(*place_ + static_cast<double>(index) / audioRate);
        }
        const qint64 written = stream_->write(reinterpret_cast<const char*>(samples.data()),
                                              std::ssize(std::as_bytes(std::span(samples))));
        *place_ += static_cast<double>(std::max<qint64>(written, 0)) / sizeof(AudioSample) / audioRate;
    }

    QTimer* timer_ = new QTimer(this);
    std::unique_ptr<QAudioSink> sink_;
    QIODevice* stream_ = nullptr;
    SoundCue cue_;
    Clock::time_point began_;
    std::optional<double> place_; ///< Of the next sample, in the cue's seconds.
};

Speaker::Speaker() : feeder_(new Feeder) {
    feeder_->moveToThread(&thread_);
    QObject::connect(&thread_, &QThread::finished, feeder_, &QObject::deleteLater);
    thread_.start(QThread::HighPriority);
}

Speaker::~Speaker() {
    thread_.quit();
    thread_.wait();
}

void Speaker::play(const SoundCue& cue, double elapsed) {
    const auto began =
        Feeder::Clock::now() - std::chrono::round<Feeder::Clock::duration>(std::chrono::duration<double>(elapsed));
    QMetaObject::invokeMethod(feeder_, [feeder = feeder_, cue, began, device = QMediaDevices::defaultAudioOutput()] {
        feeder->play(cue, began, device);
    });
}

} // namespace inbetween
