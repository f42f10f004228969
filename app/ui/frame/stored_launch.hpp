// A launch with its origin, as the stored files hold it.
#pragma once

#include "launch/launch_origin.hpp"
#include "storage/session.hpp"
#include "workbook/workbook_file.hpp"

namespace wb::ui {

storage::StoredLaunch stored_launch(const workbook::WorkbookFile& contents, const launch::LaunchOrigin& origin);
// Nothing if there is none, or if it is damaged or a later Warpbook's.
std::optional<workbook::WorkbookFile> workbook_in(const storage::StoredLaunch& stored);
launch::LaunchOrigin origin_in(const storage::StoredLaunch& stored);

}  // namespace wb::ui
