#include "core/base/text.h"
#include "core/document/limits.h"
#include "core/io/fbx/conventions.h"
#include "core/io/import/fbx/fbx_source.h"
#include "core/io/import/transform_stack.h"

#include <ranges>

namespace inbetween {

namespace {

/// A model's matrix as a stack, with the property behind each step.
class ModelStack {
public:
    ModelStack(FbxSource& source, const FbxObject& model) : source_(&source), model_(&model) {}

    void translate(const std::string& property, double factor) {
        add(TransformStep::Kind::Translation, property, Vec3d::Zero(), factor);
    }

    TransformStep& rotate(const std::string& property, EulerOrder order, double sign = 1) {
        TransformStep& step =
            add(TransformStep::Kind::Rotation, property, Vec3d::Zero(), sign * std::numbers::pi / 180);
        step.order = order;
        return step;
    }

    void scale(const std::string& property, double factor = 1) {
        add(TransformStep::Kind::Scaling, property, Vec3d::Ones(), factor);
    }

    bool isAnimated() const { return std::ranges::any_of(steps_, &TransformStep::isAnimated); }

    /// Gives the place of the last node.
    std::size_t addTo(SceneDraft& draft, DraftNode node) {
        const std::vector<StepPlace> places = addTransformStack(draft, std::move(node), steps_);
        for (std::size_t index = 0; index < steps_.size(); ++index) {
            if (FbxBinding& binding = bindings_[index]; steps_[index].isAnimated) {
                binding.target = {places[index].node, places[index].property, 0, {}};
                binding.factor.array() *= places[index].factor.array();
                binding.shift = places[index].shift;
                source_->bindings.push_back(binding);
            }
        }
        return draft.nodes.size() - 1;
    }

    /// Valid only if no step is animated.
    Affine matrix() const {
        SceneDraft scratch;
        addTransformStack(scratch, {}, steps_);
        return scratch.nodes.back().offset * scratch.nodes.back().transform.matrix();
    }

private:
    TransformStep& add(TransformStep::Kind kind, const std::string& property, const Vec3d& absent, double factor) {
        const Vec3d stored = model_->vector(property, absent);
        bindings_.push_back({{model_, property}, {}, stored, 3, Vec3d::Constant(factor)});
        return steps_.emplace_back(
            TransformStep{kind, factor * stored, source_->isAnimated({model_, property}, stored)});
    }

    FbxSource* source_;
    const FbxObject* model_;
    std::vector<TransformStep> steps_;
    std::vector<FbxBinding> bindings_;
};

/// Whether its order of rotation, pre-rotation and post-rotation count.
bool isRotationActive(const FbxObject& model) {
    return model.number("RotationActive") != 0 && model.number("RotationSpaceForLimitOnly") == 0;
}

EulerOrder orderOf(const FbxObject& model) {
    const double order = isRotationActive(model) ? model.number("RotationOrder") : 0;
    return order >= 0 && order < fbxOrders.size() ? fbxOrders.at(static_cast<std::size_t>(order)) : EulerOrder::XYZ;
}

/// T · Roff · Rp · Rpre · R · Rpost⁻¹ · Rp⁻¹ · Soff · Sp · S · Sp⁻¹, in Autodesk's notation.
ModelStack localStackOf(FbxSource& source, const FbxObject& model, bool isAtTop) {
    // A model at the top is placed in the file's own units, and its scale makes up any difference from those within.
    const double outer = isAtTop ? source.file.metres() : source.metres;
    ModelStack stack(source, model);
    for (const char* property : {"Lcl Translation", "RotationOffset", "RotationPivot"}) {
        stack.translate(property, outer);
    }
    if (isRotationActive(model)) {
        stack.rotate("PreRotation", EulerOrder::XYZ);
    }
    stack.rotate("Lcl Rotation", orderOf(model)).isMain = true;
    if (isRotationActive(model)) {
        stack.rotate("PostRotation", EulerOrder::ZYX, -1);
    }
    stack.translate("RotationPivot", -outer);
    stack.translate("ScalingOffset", outer);
    stack.translate("ScalingPivot", outer);
    stack.scale("Lcl Scaling", outer / source.metres);
    stack.translate("ScalingPivot", -source.metres);
    return stack;
}

void addSliders(FbxSource& source, const FbxObject& model, std::size_t place) {
    // Properties that Maya, 3ds Max and their renderers add for their own use.
    constexpr std::array<std::string_view, 7> programs{
        "filmboxTypeID", "lockInfluenceWeights", "currentUVSet", "MaxHandle",
        "UDP3DSMAX",     "mr displacement",      "MIMatrix"};
    for (const FbxProperty& property : model.properties) {
        const auto isItsName = [&](std::string_view name) { return property.name.starts_with(name); };
        if (property.flags.find('U') == std::string_view::npos || property.flags.find('H') != std::string_view::npos ||
            property.values.empty() || std::ranges::any_of(programs, isItsName)) {
            continue;
        }
        const std::string type = lowerCase(property.type);
        if (std::holds_alternative<std::string>(property.values[0]) || type.starts_with("vector") ||
            type.starts_with("color")) {
            warnOnce(*source.warnings, "The custom property %1 was left out, since it is not one number.",
                     inQuotes(property.name));
            continue;
        }
        const double value = model.number(property.name);
        const bool hasRange = property.values.size() >= 3 &&
                              numberOf(property.values[1]) < numberOf(property.values[2]) &&
                              numberOf(property.values[2]) - numberOf(property.values[1]) < 1e6;
        std::vector<Slider>& sliders = source.draft.nodes[place].sliders;
        refuseMoreThan("It passes the limit of %1 custom properties on one object.", limits::features / 2,
                       sliders.size());
        source.bindings.push_back({{&model, std::string(property.name)},
                                   {place, "value", static_cast<int>(sliders.size()), {}, DraftPart::Slider},
                                   {value, 0, 0}});
        sliders.push_back({static_cast<float>(value), std::string(property.name),
                           static_cast<float>(hasRange ? numberOf(property.values[1]) : std::min(0.0, 2 * value)),
                           static_cast<float>(hasRange ? numberOf(property.values[2]) : std::max(1.0, 2 * value))});
    }
}

struct WaitingModel {
    const FbxObject* model;
    std::optional<std::size_t> parent{};
    bool isUnderUnevenScale = false; ///< Scale inheritance matters only under a non-uniform scale.
    bool isHidden = false;
};

void setInheritance(const WaitingModel& own, std::span<DraftNode> nodes) {
    const double type = own.model->number("InheritType", 1);
    if (!own.parent || type == 1 || (type != 2 && !own.isUnderUnevenScale)) {
        return;
    }
    std::ranges::for_each(nodes, [](DraftNode& node) { node.transform.inheritance = ScaleInheritance::Aligned; });
    nodes.front().transform.inheritance = type == 2 ? ScaleInheritance::Compensated : ScaleInheritance::Aligned;
}

std::size_t addModel(FbxSource& source, const WaitingModel& own) {
    const FbxObject& model = *own.model;
    std::vector<DraftNode>& nodes = source.draft.nodes;
    const std::size_t first = nodes.size();
    const bool isJoint = model.subtype == "LimbNode" || model.subtype == "Limb" || model.subtype == "Root";
    const std::size_t place =
        localStackOf(source, model, !own.parent)
            .addTo(source.draft,
                   {.name = model.name.empty() ? "Node" : model.name, .parent = own.parent, .joint = isJoint});
    if (!own.parent) {
        nodes[first].offset = source.file.axes() * nodes[first].offset;
    }
    setInheritance(own, std::span(nodes).subspan(first));
    const double visibility = model.number("Visibility", 1);
    nodes[place].transform.visible = visibility > 0 && !own.isHidden;
    source.bindings.push_back({{&model, "Visibility"}, {place, "visible", 0, {}}, {visibility, 0, 0}});
    addSliders(source, model, place);
    for (FbxTake& take : source.takes) {
        separateLayers(take, {&model, "Lcl Rotation"}, model.vector("Lcl Rotation"), orderOf(model), source.draft.rate,
                       *source.warnings);
        separateLayers(take, {&model, "Lcl Scaling"}, model.vector("Lcl Scaling", Vec3d::Ones()), {}, source.draft.rate,
                       *source.warnings);
    }
    return source.places[&model] = place;
}

/// The geometric transform moves what a model carries, and not its children.
std::tuple<const FbxObject*, std::size_t, Affine> withGeometricTransform(FbxSource& source, const FbxObject& model,
                                                                         std::size_t place) {
    ModelStack stack(source, model);
    stack.translate("GeometricTranslation", source.metres);
    stack.rotate("GeometricRotation", EulerOrder::XYZ).isMain = true;
    stack.scale("GeometricScaling");
    const FbxObject* geometry = attributeOf(model, "Mesh");
    const bool isSkinned = geometry && !geometry->sourcesOf("Deformer", "Skin").empty();
    const Affine matrix = stack.isAnimated() ? Affine::Identity() : stack.matrix();
    const bool goesInPoints = isSkinned || (geometry && matrix.linear().determinant() > 0);
    if (!stack.isAnimated() && (goesInPoints || matrix.matrix().isIdentity(0) ||
                                !(geometry || attributeOf(model, "Camera") || attributeOf(model, "Light")))) {
        return {&model, place, matrix};
    }
    return {&model, stack.addTo(source.draft, {model.name + " shape", place}), Affine::Identity()};
}

std::vector<WaitingModel> topModelsOf(const FbxFile& file) {
    std::vector<WaitingModel> tops;
    const auto hasParent = [&](const FbxObject& model) {
        return std::ranges::any_of(model.targets, [&](const FbxConnection& own) {
            return own.property.empty() && (own.other == &file.root || own.other->kind() == "Model");
        });
    };
    for (const FbxObject* model : file.root.sourcesOf("Model")) {
        tops.push_back({model});
    }
    for (const FbxObject& object : file.objects) {
        // Version 6 lists the cameras of its program's own views, which are in no scene.
        if (object.kind() == "Model" && !object.subtype.starts_with("Camera") && !hasParent(object)) {
            tops.push_back({&object});
        }
    }
    return tops;
}

} // namespace

std::vector<std::tuple<const FbxObject*, std::size_t, Affine>> addFbxNodes(FbxSource& source) {
    std::vector<std::tuple<const FbxObject*, std::size_t, Affine>> carriers;
    std::vector<WaitingModel> waiting = topModelsOf(source.file);
    std::ranges::reverse(waiting);
    while (!waiting.empty()) {
        const WaitingModel own = waiting.back();
        waiting.pop_back();
        const FbxObject& model = *own.model;
        if (source.places.contains(&model)) {
            warnOnce(*source.warnings, "%1 has several parents, and was left under the first.", inQuotes(model.name));
            continue;
        }
        refuseMoreThan("It passes the limit of %1 objects.", limits::objects, source.draft.nodes.size());
        const std::size_t place = addModel(source, own);
        carriers.push_back(withGeometricTransform(source, model, place));
        const Vec3d scale = model.vector("Lcl Scaling", Vec3d::Ones());
        const bool isUneven = own.isUnderUnevenScale || !scale.isApproxToConstant(scale.x(), 1e-6) ||
                              source.isAnimated({&model, "Lcl Scaling"}, scale);
        const std::vector<const FbxObject*> children = model.sourcesOf("Model");
        const bool hasLevels = model.subtype == "LodGroup" && children.size() > 1;
        for (const FbxObject* child : std::views::reverse(children)) {
            waiting.push_back({child, place, isUneven, hasLevels && child != children.front()});
        }
        if (hasLevels) {
            warnOnce(*source.warnings, "The coarser levels of detail under %1 are hidden.", inQuotes(model.name));
        }
    }
    for (const FbxObject& object : source.file.objects) {
        if (object.kind() == "Model" && !object.subtype.starts_with("Camera") && !source.places.contains(&object)) {
            throw Error("It is damaged: the model %1 lies under itself.", inQuotes(object.name));
        }
    }
    return carriers;
}

} // namespace inbetween
