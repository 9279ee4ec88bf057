// A VGUI that draws nothing and takes no input. Its panels keep only their place, parent and visibility.
#pragma once

#include "lambdavr/game/libraries/system/process.h"
#include "lambdavr/game/libraries/vgui/classes.h"

namespace fl::x86 {

class Vgui {
public:
    explicit Vgui(Process& process) : process_(process), classes_(vguiClasses(process.platform)) {}

    // What an import of that name binds to, or 0 if it is not VGUI's.
    Address find(const std::string& name);

    Address rootPanel(int width, int height);

private:
    Address expose(const std::string& owner, const VguiMethod& method, bool takesObject);
    Address tableOf(std::string_view name);
    void construct(std::string_view name, Address object);
    // All that ask for an object of a class get the same one.
    Address sharedObject(std::string_view name);

    Process& process_;
    const VguiClasses classes_;
    std::map<std::string, Address, std::less<>> tables_, objects_, functions_;
    Address root_ = 0;
};

}  // namespace fl::x86
