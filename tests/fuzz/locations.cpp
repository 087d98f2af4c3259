#include <cstdint>
#include <cstdlib>

#include <QBuffer>

#include "app/files/locations/location_file.hpp"
#include "core/base/errors.hpp"

// Any bytes are either refused, or give a place that every writer can save and our format keeps exactly.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace mandelscope;
    QBuffer file;
    file.setData(reinterpret_cast<const char*>(data), static_cast<int>(size));
    file.open(QIODevice::ReadOnly);
    Place place;
    try {
        place = readPlace(file);
    } catch (const InputError&) {
        return 0;
    }
    const Scene scene = place.framedFor({640, 480});
    const std::string text = locationText(scene, place.name);
    const Place again = parsePlace(text);
    if (locationText(again.scene, again.name) != text) std::abort();
    for (const char* path : {"a.kfr", "a.f3.toml"}) {
        const View view = parsePlace(locationTextFor(path, scene, 1000)).scene.view;
        if (view.re() != scene.view.re() || view.im() != scene.view.im()) std::abort();
    }
    return 0;
}
