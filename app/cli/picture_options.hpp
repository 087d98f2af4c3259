#pragma once

#include <optional>
#include <string>

#include "app/files/locations/location_file.hpp"
#include "core/fractal/plan/poster.hpp"

namespace CLI {
class App;
}

namespace mandelscope {

/// The options that `render` and `zoom` share: which place, how it looks, and how it is computed.
struct PictureOptions {
    std::string file;
    std::optional<std::string> re, im, span, iterations, look, palette, paletteEntry, name;
    std::optional<double> rotation, density, cycleLength, offset, relief;
    std::optional<Mapping> mapping;
    std::string size = "1920x1080";
    Sampling sampling;
    RenderSettings settings;

    void addTo(CLI::App& command);

    struct Chosen {
        Poster poster;
        std::string name;
    };
    /// The file's place with the options laid over it. Tells the file's notes, and throws InputError.
    [[nodiscard]] Chosen chosen() const;
};

}  // namespace mandelscope
