#pragma once

#include <cstdint>
#include <vector>

#include "core/fractal/film/film_orbits.hpp"

namespace mandelscope {

/// Whatever is automatic about a film, resolved at evenly spaced stops along each leg. Given the plan, a
/// frame depends on nothing but its number.
struct FilmPlan {
    std::vector<std::vector<Resolved>> legs;  ///< At least two stops each, from one key to the next.

    /// Between stops the colours glide, so that they never jump.
    [[nodiscard]] Resolved at(Moment moment) const;
};

/// How many stops the plan has on a leg. Only a film of very few frames has fewer than its length asks for.
std::size_t stopsOn(const Film& film, std::size_t leg);

/// The first pass, always over the whole film. A key that has kept its colours is shown in them.
FilmPlan planFilm(Job& job, const Film& film, FilmOrbits& orbits);

/// What a frame shows. In a dissolve, it has the stronger look.
Scene sceneAt(const Film& film, const FilmPlan& plan, Moment moment);

/// A count that is typical of the picture.
double middleCount(const ColourRange& range);

}  // namespace mandelscope
