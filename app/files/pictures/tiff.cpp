#include <cstring>

#include <fmt/core.h>
#include <tiffio.h>

#include <QFloat16>

#include "app/files/pictures/decoders.hpp"
#include "core/base/errors.hpp"

namespace mandelscope::convolution {
namespace {

template <typename T>
T tiffField(TIFF* tiff, std::uint32_t tag) {
    T value{};
    TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

template <typename Sample>
float sampleAt(const std::byte* bytes) {
    Sample sample;
    std::memcpy(&sample, bytes, sizeof sample);
    return static_cast<float>(sample);
}

using SampleReader = float (*)(const std::byte*);

SampleReader sampleReaderFor(int format, int bits) {
    if (format == SAMPLEFORMAT_IEEEFP && bits == 16) return sampleAt<qfloat16>;
    if (format == SAMPLEFORMAT_IEEEFP && bits == 32) return sampleAt<float>;
    if (format == SAMPLEFORMAT_IEEEFP && bits == 64) return sampleAt<double>;
    if (format == SAMPLEFORMAT_INT && bits == 8) return sampleAt<std::int8_t>;
    if (format == SAMPLEFORMAT_INT && bits == 16) return sampleAt<std::int16_t>;
    if (format == SAMPLEFORMAT_INT && bits == 32) return sampleAt<std::int32_t>;
    if (format == SAMPLEFORMAT_UINT && bits == 32) return sampleAt<std::uint32_t>;
    throw InputError(
        fmt::format("its samples of {} bits are neither floats nor integers of 8, 16 or 32 bits", bits));
}

// A strip is a tile as wide as the picture. Each holds all channels, or one if they are stored apart.
void readBlocks(TIFF* tiff, Size size, Planes& planes, SampleReader read, std::size_t sampleBytes) {
    const bool tiled = TIFFIsTiled(tiff) != 0;
    const auto side = [&](std::uint32_t tag, int most) {
        return static_cast<int>(std::clamp<std::int64_t>(tiffField<std::uint32_t>(tiff, tag), 1, most));
    };
    const Size block = tiled ? Size{side(TIFFTAG_TILEWIDTH, 1 << 16), side(TIFFTAG_TILELENGTH, 1 << 16)}
                             : Size{size.width, side(TIFFTAG_ROWSPERSTRIP, size.height)};
    checkPictureSize(static_cast<std::size_t>(block.width), static_cast<std::size_t>(block.height));
    const std::size_t together =
        tiffField<std::uint16_t>(tiff, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE ? 1 : planes.size();
    // A damaged file may claim any size, so no memory is touched before a block has come out of it.
    const std::size_t blockBytes = block.area() * together * sampleBytes;
    const auto bytes = std::make_unique_for_overwrite<std::byte[]>(blockBytes);
    const auto decode = tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
    std::uint32_t index = 0;
    for (std::size_t channel = 0; channel < planes.size(); channel += together) {
        for (int top = 0; top < size.height; top += block.height) {
            for (int left = 0; left < size.width; left += block.width) {
                if (decode(tiff, index++, bytes.get(), static_cast<tmsize_t>(blockBytes)) < 0)
                    throw InputError("it is damaged or cut short");
                if (index == 1) std::ranges::generate(planes, [&] { return Plane(size); });
                const Rect inside =
                    Rect::covering(block).movedBy(left, top).intersected(Rect::covering(size));
                for (int y = 0; y < inside.height; ++y) {
                    const std::byte* sample = &bytes[Size{block.width, y}.area() * together * sampleBytes];
                    for (int x = 0; x < inside.width; ++x) {
                        for (std::size_t c = channel; c < channel + together; ++c, sample += sampleBytes)
                            planes[c].at(left + x, top + y) = read(sample);
                    }
                }
            }
        }
    }
}

}  // namespace

std::optional<Image> readTiffOfNumbers(const QString& path) {
    // It would print to the terminal, for Qt's reader too.
    TIFFSetErrorHandler(nullptr);
    TIFFSetWarningHandler(nullptr);
    const std::unique_ptr<TIFF, decltype(&TIFFClose)> file(TIFFOpen(QFile::encodeName(path).constData(), "r"),
                                                           TIFFClose);
    if (!file) throw InputError("it is damaged or cut short");
    TIFF* tiff = file.get();
    const int format = tiffField<std::uint16_t>(tiff, TIFFTAG_SAMPLEFORMAT);
    const auto bits = tiffField<std::uint16_t>(tiff, TIFFTAG_BITSPERSAMPLE);
    if ((format == SAMPLEFORMAT_UINT || format == SAMPLEFORMAT_VOID) && bits <= 16) return std::nullopt;

    const SampleReader read = sampleReaderFor(format, bits);
    const auto width = tiffField<std::uint32_t>(tiff, TIFFTAG_IMAGEWIDTH);
    const auto height = tiffField<std::uint32_t>(tiff, TIFFTAG_IMAGELENGTH);
    const auto channels = tiffField<std::uint16_t>(tiff, TIFFTAG_SAMPLESPERPIXEL);
    checkPictureSize(width, height);
    if (channels < 1 || channels > mostChannels)
        throw InputError(fmt::format("it has {} channels; the limit is {}", channels, mostChannels));
    const auto planes = std::make_shared<Planes>(channels);
    readBlocks(tiff, {static_cast<int>(width), static_cast<int>(height)}, *planes, read, bits / 8U);

    std::uint16_t extras = 0;
    std::uint16_t* kinds = nullptr;
    TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &extras, &kinds);
    const bool hasAlpha =
        channels > 1 && extras == 1 && kinds[0] != EXTRASAMPLE_UNSPECIFIED && format == SAMPLEFORMAT_IEEEFP;
    const int orientation = tiffField<std::uint16_t>(tiff, TIFFTAG_ORIENTATION);
    if (!hasAlpha) return turnedUpright(Image::ofArray(planes), orientation);

    // In floats, 1 is opaque and white.
    const auto alpha = std::make_shared<Plane>(std::move(planes->back()));
    planes->pop_back();
    for (Plane& plane : *planes) {
        if (kinds[0] != EXTRASAMPLE_ASSOCALPHA) break;
        std::ranges::transform(plane.cells(), alpha->cells(), plane.cells().begin(),
                               [](float colour, float cover) { return cover > 0 ? colour / cover : 0; });
    }
    return turnedUpright({.colours = planes, .alpha = alpha, .white = 1}, orientation);
}

}  // namespace mandelscope::convolution
