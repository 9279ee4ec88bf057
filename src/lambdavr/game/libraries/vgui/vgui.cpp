#include "lambdavr/game/libraries/vgui/vgui.h"

#include <algorithm>

#include "lambdavr/game/libraries/vgui/mangling.h"

namespace fl::x86 {
namespace {

// Offsets in a Panel. An Image has the first two as well.
constexpr uint32_t kPlace = 4, kSize = 12, kParent = 56, kVisible = 112, kPanelSize = 188;
// What a client is told of any text or picture. It may divide by that.
constexpr int kSomeSize = 12;

using Pair = std::array<int32_t, 2>;
using Behaviour = uint32_t (*)(Address object, Arguments arguments);

template <uint32_t Offset, typename T>
uint32_t set(Address object, Arguments arguments) {
    store(object + Offset, arguments.next<T>());
    return 0;
}

template <uint32_t Offset, typename T>
uint32_t get(Address object, Arguments) {
    return load<T>(object + Offset);
}

template <uint32_t Offset, int Count>
uint32_t getEach(Address object, Arguments arguments) {
    for (int i = 0; i < Count; ++i) store(arguments.next(), load(object + Offset + 4 * i));
    return 0;
}

uint32_t addChild(Address object, Arguments arguments) {
    if (const Address child = arguments.next()) store(child + kParent, object);
    return 0;
}

uint32_t copyString(Address, Arguments arguments) {
    char* const to = arguments.next<char*>();
    const uint32_t room = arguments.next();
    const char* const from = arguments.next<const char*>();
    return copyText(to, room, from ? from : "");
}

uint32_t someSize(Address, Arguments) {
    return kSomeSize;
}

Behaviour behaviourOf(std::string_view owner, std::string_view name) {
    static const std::map<std::string_view, Behaviour> all{
        {"setPos", set<kPlace, Pair>},           {"getPos", getEach<kPlace, 2>},
        {"setSize", set<kSize, Pair>},           {"getSize", getEach<kSize, 2>},
        {"getPaintSize", getEach<kSize, 2>},     {"setBounds", set<kPlace, std::array<Pair, 2>>},
        {"getBounds", getEach<kPlace, 4>},       {"getWide", get<kSize, uint32_t>},
        {"getTall", get<kSize + 4, uint32_t>},   {"setParent", set<kParent, Address>},
        {"getParent", get<kParent, Address>},    {"addChild", addChild},
        {"setVisible", set<kVisible, bool>},     {"isVisible", get<kVisible, uint8_t>},
        {"isVisibleUp", get<kVisible, uint8_t>}, {"vgui_strcpy", copyString}};
    if (owner == "Font") return name == "getTall" || name == "getWide" ? someSize : nullptr;
    const auto found = all.find(name);
    return found == all.end() ? nullptr : found->second;
}

uint32_t bytesOf(std::string_view parameters) {
    uint32_t bytes = 0;
    for (const char kind : parameters) bytes += kind == 'c' ? 12 : kind == 'd' ? 8 : 4;
    return bytes;
}

// Constructors of panels have their bounds as four integers, after any text.
void takeBounds(std::string_view owner, std::string_view parameters, Address object, Arguments arguments) {
    const bool textFirst =
        owner == "Label" || owner.ends_with("Button") || owner == "TextPanel" || owner == "TextEntry";
    if (parameters.size() < 4U + textFirst) return;
    if (textFirst) arguments.next();
    set<kPlace, std::array<Pair, 2>>(object, arguments);
}

}  // namespace

Address Vgui::find(const std::string& name) {
    std::optional<VguiSymbol> symbol = demangleVgui(name);
    if (!symbol) return 0;
    VguiMethod& method = symbol->method;
    if (method.name == "vtable") return tableOf(symbol->owner) - (process_.isWindows() ? 0 : 8);
    if (method.name == "getInstance") method.result = "App";
    if (const auto owner = classes_.find(symbol->owner); owner != classes_.end()) {
        const auto known = std::ranges::find(owner->second.methods, method.name, &VguiMethod::name);
        if (known != owner->second.methods.end()) method.result = known->result;
    }
    // MSVC tells the constructor of a class with a virtual base whether to make that.
    if (method.name == "DataInputStream") method.parameters += 'w';
    return expose(symbol->owner, method, symbol->takesObject);
}

Address Vgui::expose(const std::string& owner, const VguiMethod& method, bool takesObject) {
    const Behaviour behaviour = behaviourOf(owner, method.name);
    const bool inEcx = takesObject && process_.isWindows() && method.parameters != "v";
    Address& address = functions_[format("{} {} {} {} {}", method.name, method.parameters, method.result,
                                         inEcx, owner == "Font")];
    if (address != 0) return address;
    const bool constructs = method.name == owner;
    const int filler = method.name.ends_with("Size") || method.name == "getCharABCwide" ? kSomeSize : 0;
    return address = process_.machine.expose("vgui::" + method.name, [=, this](Call& call) {
        const Address object = inEcx ? call.cpu()[kEcx] : takesObject ? call.next() : 0;
        uint32_t result = 0;
        if (constructs) {
            construct(owner, result = object);
            if (classes_.contains(owner) && classes_.at(owner).size >= kPanelSize && owner != "Scheme")
                takeBounds(owner, method.parameters, object, call);
        } else if (behaviour) {
            result = behaviour(object, call);
        } else if (method.name == "vgui_strdup") {
            result = process_.heap.copy(call.next<const char*>());
        } else {
            for (const char kind : method.parameters) {
                const Address word = call.next();
                if (kind == 'o') store(word, filler);
            }
        }
        call.setResult(result == 0 && !method.result.empty() && !behaviour ? sharedObject(method.result)
                                                                           : result);
        if (inEcx) call.pop(bytesOf(method.parameters));
    });
}

// The words before a table, which lead to its type and virtual bases, are zeros.
Address Vgui::tableOf(std::string_view name) {
    if (const auto made = tables_.find(name); made != tables_.end()) return made->second;
    const auto known = classes_.find(name);
    const auto& methods = (known == classes_.end() ? classes_.at("Panel") : known->second).methods;
    constexpr uint32_t kBefore = 64;
    const Address table = process_.heap.allocate(kBefore + 4 * methods.size()) + kBefore;
    for (uint32_t i = 0; i < methods.size(); ++i)
        store(table + 4 * i, expose(std::string(name), methods[i], true));
    return tables_[std::string(name)] = table;
}

void Vgui::construct(std::string_view name, Address object) {
    if (const auto known = classes_.find(name); known != classes_.end()) {
        const VguiClass& layout = known->second;
        std::memset(at(object), 0, layout.size);
        for (const auto& [offset, type] : layout.members) store(object + offset, sharedObject(type));
        if (!layout.methods.empty() && layout.methods.front().name.ends_with("Pos")) {
            store(object + kSize, Pair{kSomeSize, kSomeSize});
            if (layout.size >= kPanelSize) store(object + kVisible, true);
        }
    }
    store(object, tableOf(name));
    if (name == "DataInputStream")
        store(object + 4, process_.systemLibrary);  // MSVC's offsets of virtual bases.
}

Address Vgui::sharedObject(std::string_view name) {
    Address& object = objects_[std::string(name)];
    if (object == 0) construct(name, object = process_.heap.allocate(classes_.at(name).size));
    return object;
}

Address Vgui::rootPanel(int width, int height) {
    if (root_ == 0) construct("Panel", root_ = process_.heap.allocate(kPanelSize));
    store(root_ + kSize, Pair{width, height});
    return root_;
}

}  // namespace fl::x86
