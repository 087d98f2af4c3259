#pragma once

#include <cstdint>

#include "app/workspace/workspace.hpp"

namespace mandelscope {

enum class Start : std::uint8_t {
    First,
    Later,
    /// On `rows`, from a session that does not say whether the user chose that or a first start showed it.
    OnDoubtfulRows
};

/// Beside a big GPU, `adaptive` rightly gives a CPU next to nothing, and a newcomer would see one colour.
/// On such a machine the first start demonstrates `rows`, and later ones do not keep it unasked.
/// Either way a notice says why, and offers the other.
void chooseOpeningSplit(Workspace& workspace, Start start, const std::vector<DeviceStatus>& devices);

/// Whether `adaptive` would leave some device with next to nothing.
bool isLopsided(const std::vector<DeviceStatus>& devices);

}  // namespace mandelscope
