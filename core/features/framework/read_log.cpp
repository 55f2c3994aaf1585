#include "core/features/framework/read_log.h"

#include "core/base/error.h"
#include "core/features/framework/simulation.h"

namespace inbetween {
namespace {

template <class T>
void addAnswer(Fingerprint& answers, const T& answer) {
    if constexpr (std::same_as<T, Course>) {
        answers.add(answer.rail.revision()).template addAll<int>(answer.pointIds);
        for (const auto& [distance, rotation] : answer.facings) {
            answers.add(distance).add(rotation);
        }
    } else if constexpr (std::same_as<T, Snapshot>) {
        answers.add(answer.key).add(answer.share).add(answer.isAtStart);
    } else if constexpr (std::same_as<T, Shared<Mesh>> || std::same_as<T, Shared<Gaits>>) {
        answers.add(answer.revision());
    } else if constexpr (std::same_as<T, Fingerprint>) {
        answers.addAll<char>(answer.bytes());
    } else if constexpr (std::is_arithmetic_v<T> || std::same_as<T, Vec3> || std::same_as<T, Affine>) {
        answers.add(answer);
    } else {
        answers.addAll<typename T::value_type>(answer);
    }
}

} // namespace

class ReadLog::Recorder final : public SceneQuery {
public:
    Recorder(ReadLog& log, SceneQuery& scene, ObjectId owner) : log_(&log), scene_(&scene), owner_(owner) {}

    std::unique_ptr<SceneQuery> at(double time) const override {
        std::unique_ptr<SceneQuery> then = scene_->at(time);
        auto recorder = std::make_unique<Recorder>(*log_, *then, owner_);
        recorder->held_ = std::move(then);
        recorder->time_ = time;
        return recorder;
    }

    double time() const override {
        return ask({}, [](SceneQuery& scene, ObjectId) { return scene.time(); });
    }
    double startTime() const override {
        return ask({}, [](SceneQuery& scene, ObjectId) { return scene.startTime(); });
    }
    float aspect() const override {
        return ask({}, [](SceneQuery& scene, ObjectId) { return scene.aspect(); });
    }
    bool exists(ObjectId object) const override { return ask(object, &SceneQuery::exists); }
    std::string nameOf(ObjectId object) const override { return ask(object, &SceneQuery::nameOf); }
    std::vector<double> firingsOf(ObjectId trigger) const override { return ask(trigger, &SceneQuery::firingsOf); }
    Shared<Gaits> gaitsOf(ObjectId character) const override { return ask(character, &SceneQuery::gaitsOf); }
    Affine worldOf(ObjectId object) override { return ask(object, &SceneQuery::worldOf); }
    Vec3 pivotOf(ObjectId object) override { return ask(object, &SceneQuery::pivotOf); }
    Affine parentSpaceOf(ObjectId object) override { return ask(object, &SceneQuery::parentSpaceOf); }
    const Course& courseOf(ObjectId object) override { return ask(object, &SceneQuery::courseOf); }
    ObjectList materialsOf(ObjectId object) override { return ask(object, &SceneQuery::materialsOf); }
    Shared<Mesh> meshOf(ObjectId object) override { return ask(object, &SceneQuery::meshOf); }
    Shared<Mesh> meshBeforeStack(ObjectId object) override { return ask(object, &SceneQuery::meshBeforeStack); }
    Affine spaceOf(ObjectId object, FeatureId before) override {
        return ask(object, [before](SceneQuery& scene, ObjectId id) { return scene.spaceOf(id, before); });
    }
    Shared<Mesh> meshBefore(ObjectId object, const Schema& type) override {
        return ask(object, [&type](SceneQuery& scene, ObjectId id) { return scene.meshBefore(id, type); });
    }
    const Snapshot& snapshotOf(ObjectId object, const Schema& type) override {
        return ask(object,
                   [&type](SceneQuery& scene, ObjectId id) -> const Snapshot& { return scene.snapshotOf(id, type); });
    }
    Fingerprint fingerprintOf(ObjectId object, const Schema& type) override {
        return ask(object, [&type](SceneQuery& scene, ObjectId id) { return scene.fingerprintOf(id, type); });
    }
    const void* valuesOf(ObjectId object, const Schema& type) override {
        fingerprintOf(object, type);
        return scene_->valuesOf(object, type);
    }
    float numberAt(const Channel& channel, double time) const override {
        return ask(channel.object, [channel, time](SceneQuery& scene, ObjectId id) {
            return scene.numberAt({id, channel.feature, channel.property, channel.element}, time);
        });
    }
    std::vector<double> keyTimes(const Channel& channel) const override {
        return ask(channel.object, [channel](SceneQuery& scene, ObjectId id) {
            return scene.keyTimes({id, channel.feature, channel.property, channel.element});
        });
    }

private:
    /// An Error is an answer too.
    template <class Question>
    std::invoke_result_t<Question, SceneQuery&, ObjectId> ask(ObjectId object, const Question& question) const {
        const auto note = [&](const auto& answer) {
            addAnswer(log_->answers_, answer);
            log_->reads_.push_back({[question](SceneQuery& scene, ObjectId id, Fingerprint& fresh) {
                                        addAnswer(fresh, std::invoke(question, scene, id));
                                    },
                                    object == owner_ ? std::nullopt : std::optional(object), time_,
                                    log_->answers_.bytes().size()});
        };
        try {
            decltype(auto) answer = std::invoke(question, *scene_, object);
            note(answer);
            return answer;
        } catch (const Error& error) {
            note(std::string_view(error.what()));
            throw;
        }
    }

    ReadLog* log_;
    SceneQuery* scene_;
    ObjectId owner_;
    std::unique_ptr<SceneQuery> held_; ///< Owns `scene_`, if that is at another time.
    std::optional<double> time_;
};

std::unique_ptr<SceneQuery> ReadLog::recording(SceneQuery& scene, ObjectId owner) {
    return std::make_unique<Recorder>(*this, scene, owner);
}

bool ReadLog::holdsIn(SceneQuery& scene, ObjectId owner, Fingerprint& fresh) const {
    for (const Read& read : reads_) {
        const std::size_t start = fresh.bytes().size();
        try {
            read.repeat(read.time ? *scene.at(*read.time) : scene, read.object.value_or(owner), fresh);
        } catch (const Error& error) {
            addAnswer(fresh, std::string_view(error.what()));
        }
        if (std::string_view(fresh.bytes()).substr(start) !=
            std::string_view(answers_.bytes()).substr(start, read.end - start)) {
            return false;
        }
    }
    return true;
}

} // namespace inbetween
