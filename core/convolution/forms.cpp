#include "core/convolution/forms.hpp"

#include <bit>

#include <fmt/core.h>

#include "core/compute/cpu_forms.hpp"

namespace mandelscope::convolution {
namespace {

Size groupFor(const DeviceInfo& device, Size wanted) {
    const auto limit = [](int value, std::size_t most) {
        return static_cast<int>(std::min(static_cast<std::size_t>(value), most));
    };
    const int width = limit(wanted.width, std::min(device.maxGroupExtent[0], device.maxGroupSize));
    return {width, limit(wanted.height, std::min(device.maxGroupExtent[1],
                                                 device.maxGroupSize / static_cast<std::size_t>(width)))};
}

void buildFor(Form& form, Size filter) {
    form.spec.defines.insert(form.spec.defines.end(),
                             {{"FILTER_WIDTH", filter.width}, {"FILTER_HEIGHT", filter.height}});
}

// Gives the tile as many of the filter's rows as fit. False if not even one does.
bool fitTile(Form& form, const DeviceInfo& device, Size filter) {
    // All that OpenCL promises, and little enough to leave room for several groups on a compute unit.
    const auto floats = static_cast<int>(std::min<std::size_t>(device.localMemory, 32768) / sizeof(float));
    const int tileWidth = roundUp(form.group.width * form.block.width + filter.width - 1, 4);
    const int mostRows = floats / tileWidth - form.group.height * form.block.height + 1;
    const int slabs = divideRoundingUp(filter.height, std::max(mostRows, 1));
    buildFor(form, filter);
    form.spec.defines.insert(form.spec.defines.end(), {{"GROUP_WIDTH", form.group.width},
                                                       {"GROUP_HEIGHT", form.group.height},
                                                       {"SLAB", divideRoundingUp(filter.height, slabs)}});
    return mostRows >= 1;
}

std::vector<Form> cpuForms(const DeviceInfo& device, Size filter) {
    const auto lanes = static_cast<int>(std::bit_floor(std::clamp<unsigned>(device.floatVectorWidth, 4, 16)));
    const bool narrow = filter.width <= 7;
    // In vectors and rows. Sums, pixels and a weight must fit in 16 registers, or AVX-512's 32.
    const std::vector<Size> blocks = filter.height == 1 ? std::vector<Size>{{8, 1}}
                                     : narrow           ? std::vector<Size>{{2, 4}, {4, 2}}
                                                        : std::vector<Size>{{lanes == 16 ? 4 : 3, 4}, {4, 2}};
    std::vector<Form> forms;
    for (const auto& [vectors, rows] : blocks) {
        forms.push_back({.spec = {.file = sourceFileOf(Variant::Tuned, DeviceType::Cpu),
                                  .name = "tuned",
                                  .defines = {{"ROWS", rows}, {"VECTORS", vectors}, {"LANES", lanes}},
                                  .fixedShape = true},
                         .block = {vectors * lanes, rows}});
        if (narrow) forms.back().spec.defines.emplace_back("NARROW_WIDTH", filter.width);
    }
    return forms;
}

std::vector<Form> gpuForms(const DeviceInfo& device, Size filter) {
    std::vector<Form> forms;
    for (const auto& [group, rows] : {std::pair{Size{16, 8}, 4}, {{32, 4}, 4}, {{32, 8}, 2}}) {
        Form form{{sourceFileOf(Variant::Tuned, DeviceType::Gpu), "tuned", {{"ROWS", rows}}},
                  groupFor(device, group),
                  {4, rows}};
        if (fitTile(form, device, filter)) forms.push_back(form);
    }
    return forms;
}

}  // namespace

std::string Form::describe() const {
    const std::string file = spec.file.substr(spec.file.rfind('/') + 1);
    return block.area() == 1 ? file : fmt::format("{}, {} × {} blocks", file, block.width, block.height);
}

std::string sourceFileOf(Variant variant, DeviceType device) {
    std::string name(nameOf(variantNames, variant));
    std::ranges::replace(name, '-', '_');
    if (variant == Variant::Tuned) name += device == DeviceType::Cpu ? "_cpu" : "_gpu";
    return "convolution/" + name + (runsOnHost(variant) ? ".hpp" : ".cl");
}

std::vector<Form> formsOf(Variant variant, const DeviceInfo& device, Size filter) {
    if (variant == Variant::Tuned)
        return wantsCpuForms(device) ? cpuForms(device, filter) : gpuForms(device, filter);
    const std::string name(variant == Variant::Local ? "tiled" : nameOf(variantNames, variant));
    Form form{{sourceFileOf(variant, device.type), name}, groupFor(device, {32, 8})};
    if (variant == Variant::Unrolled) buildFor(form, filter);
    if (variant == Variant::Local) fitTile(form, device, filter);
    return {form};
}

Band wholeBand(Size source, const Request& request) {
    const Size out = request.resultSize(source);
    const Rect reach = request.reach(Rect::covering(out));
    return {source, out, reach.x, reach.y, request.filter.size(), static_cast<std::int32_t>(request.border)};
}

void launchForm(Device& device, const Form& form, const Buffer& in, const Buffer& out, const Buffer& weights,
                const Band& band) {
    const auto items = [](int pixels, int block, int group) {
        return static_cast<std::size_t>(roundUp(divideRoundingUp(pixels, block), group));
    };
    const auto units = static_cast<std::size_t>(device.info().computeUnits);
    const LaunchShape shape =
        form.spec.fixedShape ? LaunchShape::line(4 * units, 1)
                             : LaunchShape{{items(band.out.width, form.block.width, form.group.width),
                                            items(band.out.height, form.block.height, form.group.height), 1},
                                           {static_cast<std::size_t>(form.group.width),
                                            static_cast<std::size_t>(form.group.height), 1}};
    const Size reached{band.in.width, std::min(band.in.height, band.out.height + band.filter.height - 1)};
    const Effort effort{.flops = static_cast<double>(2 * band.out.area() * band.filter.area()),
                        .bytes = static_cast<double>(sizeof(float) * (reached.area() + band.out.area()))};
    device.launch(device.kernel(form.spec), shape, {in, out, weights, band}, effort);
}

}  // namespace mandelscope::convolution
