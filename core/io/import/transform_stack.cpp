#include "core/io/import/transform_stack.h"

namespace inbetween {

namespace {

/// Holds the steps so far as offset · T(lead) · pre · R · post · S · T(tail). A new step is moved leftward into that
/// form if it commutes with what it has to pass, and otherwise starts another node.
class StackFolder {
public:
    StackFolder(SceneDraft& draft, DraftNode node, std::span<const TransformStep> steps)
        : draft_(&draft), last_(std::move(node)), steps_(steps), places_(steps.size()) {}

    std::vector<StepPlace> fold() {
        for (std::size_t index = 0; index < steps_.size(); ++index) {
            switch (steps_[index].kind) {
            case TransformStep::Kind::Translation:
                steps_[index].isAnimated ? moveByKeys(index) : move(steps_[index].value);
                break;
            case TransformStep::Kind::Rotation:
                turnByAngles(index);
                break;
            case TransformStep::Kind::Scaling:
                steps_[index].isAnimated ? scaleByKeys(index) : scale(steps_[index].value);
                break;
            case TransformStep::Kind::Matrix:
                steps_[index].isAnimated ? placeByKeys(index) : multiply(steps_[index].matrix);
                break;
            }
        }
        addNode(std::move(last_));
        return std::move(places_);
    }

private:
    struct Form {
        Affine offset = Affine::Identity();
        Vec3d lead = Vec3d::Zero();
        Transform turn{}; ///< Only its rotations count.
        Vec3d scale = Vec3d::Ones();
        Vec3d tail = Vec3d::Zero();
        bool hasAngles = false;
        bool isPastLead = false;
        // The animated steps.
        std::optional<std::size_t> moves{};
        std::optional<std::size_t> turns{};
        std::optional<std::size_t> scales{};

        bool scalesEvenly() const { return !scales && scale.isApproxToConstant(scale.x(), 1e-6); }

        /// Only while neither the rotation nor the scale is animated.
        void passTailToLead() {
            lead += turn.rotation().cast<double>() * scale.cwiseProduct(std::exchange(tail, Vec3d::Zero()));
        }

        Transform transform() const {
            Transform made = turn;
            if (!hasAngles) {
                made.preRotation = Quat::Identity();
                made.setRotation(turn.rotation());
            }
            made.position = (lead + tail).cast<float>();
            made.scale = scale.cast<float>();
            made.pivot = (Vec3d::Zero() - tail).cast<float>();
            return made;
        }
    };

    void addNode(DraftNode node) {
        const std::size_t place = draft_->nodes.size();
        node.offset = form_.offset;
        node.transform = form_.transform();
        for (const auto& [step, property] :
             {std::pair(form_.moves, "position"), {form_.turns, "euler"}, {form_.scales, "scale"}}) {
            if (step) {
                places_[*step].node = place;
                places_[*step].property = property;
            }
        }
        if (form_.moves) {
            places_[*form_.moves].shift = form_.lead + form_.tail - steps_[*form_.moves].value;
        }
        last_.parent = place;
        draft_->nodes.push_back(std::move(node));
    }

    void startAfresh() {
        const bool isStill = !form_.moves && !form_.turns && !form_.scales;
        const Affine offset = isStill ? form_.offset * form_.transform().matrix() : Affine::Identity();
        if (!isStill) {
            addNode({last_.name + " pivot", last_.parent});
        }
        form_ = {offset};
    }

    /// Nothing can be folded into a matrix that is keyed.
    void leaveKeyedMatrix() {
        if (form_.turn.usesQuaternion()) {
            startAfresh();
        }
    }

    void move(const Vec3d& shift) {
        leaveKeyedMatrix();
        (form_.isPastLead ? form_.tail : form_.lead) += shift;
    }

    void moveByKeys(std::size_t index) {
        if (form_.moves || form_.isPastLead) {
            startAfresh();
        }
        form_.moves = index;
        form_.lead += steps_[index].value;
    }

    void turn(const Quat& rotation) {
        leaveKeyedMatrix();
        if (rotation.vec().isZero(0)) {
            return;
        }
        if (!form_.scalesEvenly()) {
            startAfresh();
        }
        if (form_.hasAngles) {
            form_.turn.postRotation *= rotation;
            form_.tail = rotation.conjugate().cast<double>() * form_.tail;
        } else {
            form_.passTailToLead();
            form_.turn.preRotation *= rotation;
        }
        form_.isPastLead = true;
    }

    void turnByAngles(std::size_t index) {
        const TransformStep& step = steps_[index];
        const Vec3 angles = step.value.cast<float>();
        if (!step.isAnimated && (!step.isMain || form_.hasAngles)) {
            turn(fromEuler(angles, step.order));
            return;
        }
        if (form_.turns || !form_.scalesEvenly()) {
            startAfresh();
        }
        form_.passTailToLead();
        form_.turn = {.rotationMode = static_cast<RotationMode>(step.order),
                      .euler = angles,
                      .preRotation = form_.turn.rotation()};
        form_.hasAngles = form_.isPastLead = true;
        form_.turns = step.isAnimated ? std::optional(index) : std::nullopt;
    }

    /// For a scale that the tail cannot be moved past.
    void clearTail() {
        if (form_.tail.isZero(1e-9)) {
            form_.tail.setZero();
        } else if (form_.turns || form_.scales) {
            startAfresh();
        } else {
            form_.passTailToLead();
        }
    }

    void scale(const Vec3d& factors) {
        leaveKeyedMatrix();
        if (factors.cwiseAbs().minCoeff() < 1e-4) {
            clearTail();
        } else {
            form_.tail = form_.tail.cwiseQuotient(factors);
        }
        form_.scale.array() *= factors.array();
        if (form_.scales) {
            places_[*form_.scales].factor.array() *= factors.array();
        }
        form_.isPastLead = true;
    }

    void scaleByKeys(std::size_t index) {
        form_.scales ? startAfresh() : clearTail();
        places_[index].factor = form_.scale;
        form_.scale.array() *= steps_[index].value.array();
        form_.scales = index;
        form_.isPastLead = true;
    }

    void multiply(const Affine& matrix) {
        if (!isTrs(matrix)) {
            startAfresh();
            form_.offset = form_.offset * matrix;
            return;
        }
        const Trs parts = decompose(matrix);
        move(parts.translation.cast<double>());
        turn(parts.rotation);
        scale(parts.scale.cast<double>());
    }

    void placeByKeys(std::size_t index) {
        startAfresh();
        const Trs parts = decompose(steps_[index].matrix);
        form_.lead = parts.translation.cast<double>();
        form_.turn = {.rotationMode = RotationMode::Quaternion, .quaternion = parts.rotation};
        form_.scale = parts.scale.cast<double>();
        form_.hasAngles = form_.isPastLead = true;
        form_.moves = form_.turns = form_.scales = index;
    }

    SceneDraft* draft_;
    DraftNode last_;
    std::span<const TransformStep> steps_;
    std::vector<StepPlace> places_;
    Form form_;
};

} // namespace

std::vector<StepPlace> addTransformStack(SceneDraft& draft, DraftNode node, std::span<const TransformStep> steps) {
    return StackFolder(draft, std::move(node), steps).fold();
}

EulerOrder orderOfListed(std::vector<int> axes) {
    for (int axis = 0; axis < 3; ++axis) {
        if (std::ranges::find(axes, axis) == axes.end()) {
            axes.push_back(axis);
        }
    }
    std::uint8_t order = 0;
    while (axesOf(static_cast<EulerOrder>(order)) != std::array{axes[2], axes[1], axes[0]}) {
        ++order;
    }
    return static_cast<EulerOrder>(order);
}

} // namespace inbetween
