#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "core/fractal/field/field_tile.hpp"
#include "core/fractal/field/sampling.hpp"
#include "core/fractal/shade/colour_range.hpp"
#include "core/fractal/shade/look.hpp"

namespace mandelscope {

Needs needsOf(const Look& look, Sampling sampling = {});

/// A look laid over one range of counts, as the shade kernel reads it. Immutable, so threads may share one.
class Shading {
public:
    Shading(Look look, ColourRange range);
    Shading(const Shading&) = delete;
    Shading& operator=(const Shading&) = delete;
    ~Shading();

    [[nodiscard]] const Look& look() const { return look_; }
    [[nodiscard]] const ColourRange& range() const { return range_; }
    /// Whether the two give every sample the same colour.
    [[nodiscard]] bool paintsLike(const Look& look, const ColourRange& range) const;

    [[nodiscard]] std::size_t coats() const;
    /// As much of the kernel's `Look` as is in use.
    [[nodiscard]] std::span<const std::byte> bytes() const;
    static std::size_t mostBytes();

private:
    struct ForKernel;

    Look look_;
    ColourRange range_;
    std::unique_ptr<ForKernel> forKernel_;
};

}  // namespace mandelscope
