// The engine lends an entity other values for the length of a call into the library.
#pragma once

namespace fl::server {

// A teleport, a recoil or death may have written the field meanwhile, and then that stands.
template <typename Value>
void restore(Value& field, const Value& lent, const Value& usual) {
    if (field == lent) field = usual;
}

}  // namespace fl::server
