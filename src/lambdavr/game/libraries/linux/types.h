// std::type_info, by the Itanium C++ ABI.
#pragma once

#include "lambdavr/game/libraries/system/process.h"

namespace fl::x86 {

class Types {
public:
    // Defines the tables that tell the kinds of type apart, and the basic types.
    explicit Types(Process& process);

    // Defines "_ZTI" and the name.
    Address define(std::string_view mangledName, Address base = 0);

    // The part of an object that is of the wanted type, if it has one.
    std::optional<Address> findBase(Address type, Address wanted, Address object, int depth = 0) const;

private:
    Process& process_;
    Address withoutBase_, withOneBase_, withBases_;
};

void defineCppExceptions(Process& process, Types& types);

}  // namespace fl::x86
