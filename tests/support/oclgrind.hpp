#pragma once

#include <string>

namespace mandelscope {

/// Debian 13 has no such package. Tests that need it then give `withoutOclgrind` as their reason to skip.
bool oclgrindIsInstalled();
inline constexpr auto withoutOclgrind = "Oclgrind is not installed";

/// Runs other tests of this program under Oclgrind, with every access and barrier checked, and expects
/// them to pass without a finding.
void expectCleanUnderOclgrind(const std::string& testFilter, const std::string& options = {});

}  // namespace mandelscope
