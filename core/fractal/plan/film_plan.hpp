#pragma once

#include <cstdint>
#include <vector>

#include "core/fractal/plan/poster.hpp"

namespace mandelscope {

inline constexpr int mostFilmFrames = 1'000'000;

/// A zoom from the whole set to a place, at an even rate.
struct Film {
    Poster last;  ///< The last frame. The others differ in their view, limit and colour range.
    int frames = 0;

    /// `progress` runs from 0 to 1.
    [[nodiscard]] View viewAt(double progress) const;
    [[nodiscard]] double progressOf(int frame) const { return frames > 1 ? frame / (frames - 1.0) : 1; }
};

/// Throws InputError.
void checkLimits(const Film& film);

/// Whatever is automatic about a film, settled at evenly spaced moments. Given the plan, a frame
/// depends on nothing but its number.
struct FilmPlan {
    std::vector<Resolved> keys;  ///< At least two, from the first frame to the last.

    /// Between keys the colours glide, so that they never jump.
    [[nodiscard]] Resolved at(double progress) const;
};

/// The first pass, always over the whole film. The last frame keeps the colours of the film's location.
FilmPlan planFilm(Job& job, const Film& film);

/// Gives each frame a renderer whose reference orbit does not depend on which frames came before.
class FilmRenderers {
public:
    FilmRenderers(Film film, const FilmPlan& plan);

    /// Valid until the next call.
    Renderer& forView(Job& job, const View& view);

private:
    Film film_;
    std::uint32_t highestLimit_;
    std::optional<Renderer> shared_;
    std::optional<Renderer> single_;
};

}  // namespace mandelscope
