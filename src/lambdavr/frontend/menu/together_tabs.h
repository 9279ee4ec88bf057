// The tabs of the page for playing together. Each is a page in its own right, below the row of tabs.
#pragma once

#include "lambdavr/frontend/menu/page.h"

namespace fl::menu {

std::unique_ptr<Page> makeHostTab(Context& context);
std::unique_ptr<Page> makeJoinTab(Context& context);
std::unique_ptr<Page> makePlayersTab(Context& context);
std::unique_ptr<Page> makeInviteTab(Context& context);
std::unique_ptr<Page> makeYouTab(Context& context);

}  // namespace fl::menu
