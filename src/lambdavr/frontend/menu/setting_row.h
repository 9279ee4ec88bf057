// One setting as a row of a page.
#pragma once

#include "lambdavr/frontend/menu/page.h"
#include "lambdavr/frontend/menu/settings.h"

namespace fl::menu {

// `setting` must outlive the form. Returns the name of the row.
std::string addSetting(Context& context, const Setting& setting, Form& form, const Rect& rect);

}  // namespace fl::menu
