#include <algorithm>

#include "app/files/locations/toml_formats.hpp"
#include "core/base/float_text.hpp"

namespace mandelscope {
namespace {

void requirePlainBlock(const toml::table& block, std::string_view kind) {
    if (const std::optional opcodes = tomlValue<std::string>(block, "opcodes");
        opcodes && !trimmed(*opcodes).empty()) {
        if (partsOf(*opcodes, " \t\n") != std::vector<std::string_view>{"sqr", "add"})
            refuseFormula(fmt::format("{}'{}'", kind, excerpt(*opcodes)));
        return;  // Opcodes override the flags.
    }
    const auto isSet = [&](const char* flag) { return tomlValue<bool>(block, flag).value_or(false); };
    if (isSet("abs_x") && isSet("abs_y"))
        refuseFormula(fmt::format("{}the Burning Ship (abs_x, abs_y)", kind));
    for (const char* flag : {"abs_x", "abs_y", "neg_x", "neg_y"}) {
        if (isSet(flag)) refuseFormula(fmt::format("{}a variant with {}", kind, flag));
    }
    const double power = tomlValue<double>(block, "power").value_or(2);
    if (power != 2) refuseFormula(fmt::format("{}a Multibrot of power {}", kind, power));
}

void requirePlainBlocks(const toml::table& file) {
    if (const toml::table* lone = file["formula"].as_table()) requirePlainBlock(*lone, "");
    const toml::array* blocks = file["formula"].as_array();
    if (blocks == nullptr) return;
    for (const toml::node& block : *blocks) {
        if (!block.is_table()) throw InputError("formula must be a list of [[formula]] blocks");
        requirePlainBlock(*block.as_table(), blocks->size() > 1 ? "a hybrid with " : "");
    }
}

}  // namespace

// Values at their defaults are left out, so any one of these may be all there is. Other programs' TOML has
// `location` too, but not these keys within it.
bool isFraktaler3(const toml::table& file) {
    if (file.contains("program")) return file["program"].value<std::string>() == "fraktaler-3";
    return std::ranges::any_of(
               std::array{"location.real", "location.imag", "location.zoom", "bailout.iterations"},
               [&](const char* path) { return static_cast<bool>(file.at_path(path)); }) ||
           file["formula"].is_array_of_tables();
}

Place readFraktaler3(const toml::table& file) {
    requirePlainBlocks(file);
    const auto decimal = [&](const char* path, const char* usual) {
        return std::string(trimmed(tomlValue<std::string>(file, path).value_or(usual)));
    };
    const bool reflected = tomlValue<bool>(file, "transform.reflect").value_or(false);
    const double angle = tomlValue<double>(file, "transform.rotate").value_or(0);
    Place place{.format = "Fraktaler 3"};
    place.scene.view =
        View{decimal("location.real", "0"), decimal("location.imag", "0"),
             spanOfZoom(decimal("location.zoom", "1")), reflected ? opposite(angle) : angle, reflected};
    place.scene.iterations =
        checkedIterations(tomlValue<double>(file, "bailout.iterations").value_or(1024), "bailout.iterations");

    if (tomlValue<double>(file, "transform.stretch_amount").value_or(0) != 0)
        place.notes.emplace_back("The picture was stretched; it is shown without the stretch.");
    if (tomlValue<bool>(file, "transform.exponential_map").value_or(false))
        place.notes.emplace_back("The picture was an exponential map; it is shown flat.");
    if (file.at_path("colour.shader"))
        place.notes.emplace_back("Its colouring is a shader, which is not reproduced.");
    return place;
}

std::string fraktaler3Text(const Scene& scene, std::uint32_t iterations) {
    const View& view = scene.view;
    return fmt::format(
        "program = \"fraktaler-3\"\n"
        "location.real = \"{0}\"\nlocation.imag = \"{1}\"\nlocation.zoom = \"{2}\"\n"
        "bailout.iterations = {3}\nbailout.maximum_reference_iterations = {3}\n"
        "bailout.maximum_perturb_iterations = {3}\nbailout.maximum_bla_steps = {3}\n"
        "transform.reflect = {4}\ntransform.rotate = {5}\n",
        view.re(), view.im(), zoomOfSpan(view.span()), iterations, view.mirrored(),
        floatText(view.mirrored() ? opposite(view.rotationDegrees()) : view.rotationDegrees()));
}

}  // namespace mandelscope
