#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <QIODevice>
#include <QString>

#include "core/fractal/scene.hpp"

namespace mandelscope {

inline constexpr std::size_t longestLocationText = std::size_t{4} << 20U;
inline constexpr QLatin1String locationExtension(".mandel.toml");

/// What a location file holds, whichever program wrote it.
struct Place {
    Scene scene;
    std::string name;
    std::string format;  ///< The program whose format it is.
    bool hasLook = false;
    /// What the author saw and we do not show, in sentences.
    std::vector<std::string> notes;
    /// Where the file frames a rectangle: its width over its height. A narrower picture must show more.
    double leastAspect = 0;

    /// The location as its author's program would frame it in a picture of this size.
    [[nodiscard]] Scene framedFor(Size size) const;
    /// Throws InputError if the file has none.
    [[nodiscard]] const Look& look() const;
};

// The readers tell formats apart by content, and throw InputError.

Place parsePlace(std::string_view text);
/// Text, or a picture that carries it.
Place readPlace(QIODevice& file);
Place readPlace(const QString& path);

/// In our own format.
std::string locationText(const Scene& scene, std::string_view name = {});
/// In the format that the path's extension names: .kfr, .f3.toml, or else our own. Other programs have no
/// automatic iteration limit, so they get the one that it has `settled` on.
std::string locationTextFor(const QString& path, const Scene& scene, std::uint32_t settled,
                            std::string_view name = {});

}  // namespace mandelscope
