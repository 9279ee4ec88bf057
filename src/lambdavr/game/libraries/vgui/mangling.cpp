#include "lambdavr/game/libraries/vgui/mangling.h"

#include <cstdlib>
#include <memory>

#include <cxxabi.h>

namespace fl::x86 {
namespace {

class Reader {
public:
    explicit Reader(std::string_view text) : rest_(text) {}

    bool done() const { return rest_.empty(); }

    bool skip(std::string_view start) {
        if (!rest_.starts_with(start)) return false;
        rest_.remove_prefix(start.size());
        return true;
    }

    char next() {
        const char letter = done() ? '\0' : rest_.front();
        skip({&letter, 1});
        return letter;
    }

    // Passes the mark too.
    std::string until(std::string_view mark) {
        std::string part(rest_.substr(0, rest_.find(mark)));
        skip(part);
        skip(mark);
        return part;
    }

    bool atDigit() const { return !done() && rest_.front() >= '0' && rest_.front() <= '9'; }
    size_t left() const { return rest_.size(); }

private:
    std::string_view rest_;
};

// Such as "ABVColor@2@". The only class that VGUI passes by value is Color.
char readMicrosoftType(Reader& reader) {
    if (reader.skip("AAH")) return 'o';
    bool indirect = false;
    for (; reader.skip("P") || reader.skip("Q") || reader.skip("A") || reader.skip("?"); reader.next())
        indirect = true;
    const char kind = reader.next();
    if (kind == '_' || kind == 'W') reader.next();
    if (kind == 'W' || kind == 'V' || kind == 'U') {
        while (!reader.done() && !reader.skip("@"))
            reader.atDigit() ? void(reader.next()) : void(reader.until("@"));
    }
    return indirect ? 'w' : kind == 'V' ? 'c' : kind == 'N' ? 'd' : 'w';
}

// Such as "?getPos@Panel@vgui@@UAEXAAH0@Z".
VguiSymbol demangleMicrosoft(std::string_view name) {
    Reader reader(name.substr(1));
    VguiSymbol symbol;
    const char special = reader.skip("?") ? reader.next() : '\0';
    if (special == '_') reader.next();
    symbol.method.name = special == '_' ? "vtable" : special ? "" : reader.until("@");
    if (!reader.skip("vgui@@")) symbol.owner = reader.until("@vgui@@");
    if (special == '0') symbol.method.name = symbol.owner;

    symbol.takesObject = std::string_view("YSKC").find(reader.next()) == std::string_view::npos;
    if (symbol.takesObject) reader.next();
    reader.next();
    if (!reader.skip("@")) readMicrosoftType(reader);
    // A digit repeats an earlier type that took more than one letter.
    std::string repeatable;
    while (!reader.done() && !reader.skip("@") && !reader.skip("X")) {
        if (reader.skip("ZZ")) {
            symbol.method.parameters.assign(1, 'v');
        } else if (reader.atDigit()) {
            const size_t index = reader.next() - '0';
            symbol.method.parameters += index < repeatable.size() ? repeatable[index] : 'w';
        } else {
            const size_t before = reader.left();
            symbol.method.parameters += readMicrosoftType(reader);
            if (before - reader.left() > 1) repeatable += symbol.method.parameters.back();
        }
    }
    return symbol;
}

// From such as "vgui::Panel::getPos(int&, int&)". A Color comes by address.
std::optional<VguiSymbol> demangleItanium(const std::string& name) {
    const std::unique_ptr<char, decltype(&std::free)> text(
        abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr), std::free);
    if (!text) return std::nullopt;
    Reader reader(text.get());
    if (reader.skip("vtable for vgui::")) return VguiSymbol{reader.until("("), {"vtable"}};
    if (!reader.skip("vgui::")) return std::nullopt;
    Reader names(std::string_view(text.get()).substr(6, reader.until("(").size()));
    VguiSymbol symbol{names.until("::"), {names.until("(")}};
    if (symbol.method.name.empty()) std::swap(symbol.owner, symbol.method.name);
    symbol.takesObject = !symbol.owner.empty();
    const std::string list = reader.until(")");
    for (Reader types(list); !types.done();)
        symbol.method.parameters += types.until(", ") == "int&" ? 'o' : 'w';
    return symbol;
}

}  // namespace

std::optional<VguiSymbol> demangleVgui(const std::string& name) {
    if (name.size() > 256) return std::nullopt;
    if (name.starts_with('?') && name.find("@vgui@@") != std::string::npos) return demangleMicrosoft(name);
    if (name.starts_with("_ZN4vgui") || name.starts_with("_ZNK4vgui") || name.starts_with("_ZTVN4vgui"))
        return demangleItanium(name);
    return std::nullopt;
}

}  // namespace fl::x86
