#include "core/lessons/launch.hpp"

#include <cmath>

#include <fmt/format.h>

#include "core/lessons/fields.hpp"

namespace mandelscope {
namespace {

constexpr std::array<Named<ReadCall>, 3> readCallNames{
    {{ReadCall::Buffer, "buffer"}, {ReadCall::Rectangle, "rectangle"}, {ReadCall::Map, "map"}}};
constexpr std::array<Named<Deal>, 2> dealNames{{{Deal::Fixed, "fixed"}, {Deal::Queue, "queue"}}};

Step::Argument argumentOf(const std::string& text, const Scope& scope) {
    if (scope.arrays.contains(text)) return text;
    if (text.starts_with("local(")) return LocalBytes{scope.count(text.substr(5))};
    if (text.starts_with("float(")) return static_cast<float>(scope.value(text.substr(5)));
    if (text.starts_with("int(")) {
        const double value = scope.value(text.substr(3));
        if (std::abs(value) <= INT32_MAX) return static_cast<std::int32_t>(value);
        throw InputError(fmt::format("the argument '{}' is {}, which no int holds", text, value));
    }
    throw InputError(fmt::format(
        "the argument '{}' is neither a buffer's name nor local(BYTES), int(VALUE) or float(VALUE)", text));
}

// The driver checks its own side of a read, but cannot know where the host's array ends.
void checkRead(const ReadBack& read, std::size_t deviceCount, std::size_t hostCount) {
    if (read.width == 0 || read.rows == 0) throw InputError("the read-back is empty");
    const std::size_t hostEnd = read.to + (read.rows - 1) * read.toPitch + read.width;
    const std::size_t deviceEnd = read.from + (read.rows - 1) * read.fromPitch + read.width;
    if (hostEnd > hostCount || deviceEnd > deviceCount) {
        throw InputError(fmt::format(
            "the read-back needs {} elements on the device and {} on the host, which have {} and {}",
            deviceEnd, hostEnd, deviceCount, hostCount));
    }
}

}  // namespace

Launch Launch::parse(std::string_view text) {
    const Fields file = Fields::parse(text);
    file.allowOnly({"kernel", "sizes", "define", "offset", "global", "group", "arguments", "result",
                    "devices", "slices", "deal", "slowdown", "device_buffer", "read"});
    file.table("read").allowOnly({"call", "from", "to", "width", "rows", "from_pitch", "to_pitch"});
    Launch launch{.kernel = file.text("kernel"),
                  .sizes = file.textsByName("sizes"),
                  .defines = file.textsByName("define"),
                  .offset = file.texts("offset"),
                  .global = file.texts("global"),
                  .group = file.texts("group"),
                  .arguments = file.texts("arguments"),
                  .result = file.text("result", ""),
                  .devices = file.value<std::size_t>("devices", 1),
                  .slices = file.text("slices", "devices"),
                  .deal = file.choice("deal", dealNames),
                  .slowdown = file.value("slowdown", 1.0),
                  .deviceCount = file.text("device_buffer", ""),
                  .readCall = file.table("read").choice("call", readCallNames),
                  .read = file.textsByName("read")};
    if (launch.group == std::vector<std::string>{"driver"}) launch.group.clear();
    if (launch.global.empty() || launch.global.size() > 3) file.fail("global", "needs one to three sizes");
    for (const auto& [key, given] :
         {std::pair("group", launch.group.size()), {"offset", launch.offset.size()}}) {
        if (given != 0 && given != launch.global.size()) file.fail(key, "needs as many sizes as 'global'");
    }
    if (launch.devices < 1 || launch.devices > 16) file.fail("devices", "must be from 1 to 16");
    if (std::isnan(launch.slowdown) || launch.slowdown < 1 || launch.slowdown > 100)
        file.fail("slowdown", "must be from 1 to 100");
    if (launch.readCall == ReadCall::Buffer && launch.read.contains("rows"))
        file.table("read").fail("rows", "needs the call 'rectangle' or 'map': 'buffer' reads one run");
    return launch;
}

Step Launch::step(Scope scope, std::size_t slice, std::size_t onDevice, std::size_t onHost) const {
    const auto counts = [&](const std::vector<std::string>& formulas) {
        std::vector<std::size_t> values;
        values.reserve(formulas.size());
        for (const std::string& formula : formulas) values.push_back(scope.count(formula));
        return values;
    };
    const auto field = [&](const std::string& key, std::size_t otherwise) {
        return read.contains(key) ? scope.count(read.at(key)) : otherwise;
    };
    scope.set("slice", slice);
    Step step{.offset = counts(offset), .group = counts(group)};
    if (!step.group.empty()) scope.set("group", step.group.front());
    step.global = counts(global);
    for (const std::string& argument : arguments) step.arguments.push_back(argumentOf(argument, scope));
    const std::size_t width = field("width", onDevice);
    step.read = {field("from", 0),           field("to", 0),          width, field("rows", 1),
                 field("from_pitch", width), field("to_pitch", width)};
    checkRead(step.read, onDevice, onHost);
    return step;
}

}  // namespace mandelscope
