// By the Linux Standard Base's "Exception Frames", and DWARF's "Call Frame Information".
#include "lambdavr/game/libraries/linux/unwinding.h"

#include "lambdavr/game/libraries/x86/cpu.h"

namespace fl::x86 {
namespace {

constexpr uint8_t kOmitted = 0xff;
constexpr uint32_t kReturnColumn = 8;

[[noreturn]] void refuse() {
    fail("the game's code threw an exception through a function whose tables lambdavr cannot read");
}

struct Reader {
    template <typename T = uint8_t>
    T read() {
        return load<T>(std::exchange(next, next + uint32_t{sizeof(T)}));
    }

    // LEB128
    uint32_t number(bool isSigned = false) {
        uint32_t value = 0;
        for (int shift = 0; shift < 32; shift += 7) {
            const uint32_t byte = read();
            value |= (byte & 0x7f) << shift;
            if (byte < 0x80) return isSigned && byte & 0x40 ? value | ~0x7fU << shift : value;
        }
        refuse();
    }

    Address pointer(uint8_t encoding) {
        const Address place = next;
        const int form = encoding & 7;
        Address value = form == 1 ? number(encoding & 8) : form == 2 ? read<uint16_t>() : read<uint32_t>();
        if (value == 0) return 0;
        if ((encoding & 0x70) == 0x10) value += place;
        return encoding & 0x80 ? load(value) : value;
    }

    Address next;
};

struct Function {
    Address start = 0, end = 0, handlers = 0;
    uint32_t codeFactor = 0, dataFactor = 0;
    std::array<Image::Range, 2> programs;  // The common one, and its own.
};

Function readFunction(Address entry) {
    Function function;
    const Address common = entry + 4 - load(entry + 4);
    const std::string_view extras = at<char>(common + 9);
    if (!extras.starts_with('z')) refuse();
    Reader reader{common + 10 + static_cast<uint32_t>(extras.size())};
    function.codeFactor = reader.number();
    function.dataFactor = reader.number(true);
    reader.read();
    const auto programAfter = [&](Address record) {
        const uint32_t extraBytes = reader.number();
        return Image::Range{reader.next + extraBytes, record + 4 + load(record) - reader.next - extraBytes};
    };
    function.programs[0] = programAfter(common);
    uint8_t codeEncoding = 0, handlersEncoding = kOmitted;
    for (const char extra : extras) {
        if (extra == 'R') codeEncoding = reader.read();
        if (extra == 'L') handlersEncoding = reader.read();
        if (extra == 'P') reader.pointer(reader.read() & 0x7f);
    }
    reader.next = entry + 8;
    function.start = reader.pointer(codeEncoding);
    function.end = function.start + reader.pointer(codeEncoding & 15);
    function.programs[1] = programAfter(entry);
    if (handlersEncoding != kOmitted) function.handlers = reader.pointer(handlersEncoding);
    return function;
}

// The index has pairs of offsets from itself, sorted: to a function, and to its entry.
std::optional<Function> findFunction(Image::Range index, Address place) {
    Address entry = 0;
    for (uint32_t next = 12; next + 8 <= index.size && index.start + load(index.start + next) <= place;
         next += 8)
        entry = index.start + load(index.start + next + 4);
    if (entry == 0) return std::nullopt;
    const Function function = readFunction(entry);
    return place < function.end ? std::optional(function) : std::nullopt;
}

// Runs a function's programs up to a place in its code.
class Rules {
public:
    Rules(const Function& function, const Frame& frame)
        : function_(function), frame_(frame), place_(function.start) {
        for (const Image::Range program : function.programs) {
            reader_.next = program.start;
            while (reader_.next - program.start < program.size && place_ < frame[kReturnColumn]) step();
        }
    }

    Frame caller() const {
        const Address base =
            row_.expression ? evaluate(row_.expression) : frame_[row_.baseRegister] + row_.baseOffset;
        Frame result = frame_;
        for (size_t i = 0; i < result.size(); ++i) {
            if (row_.saved[i].expression) result[i] = load(evaluate(row_.saved[i].expression));
            if (row_.saved[i].offset) result[i] = load(base + row_.saved[i].offset);
        }
        result[kEsp] = base;
        return result;
    }

    uint32_t argumentBytes = 0;

private:
    struct Saved {
        uint32_t offset = 0;
        Address expression = 0;
    };

    struct Row {
        uint32_t baseRegister = kEsp, baseOffset = 0;
        Address expression = 0;
        std::array<Saved, std::tuple_size_v<Frame>> saved;
    };

    static uint32_t column(uint32_t number) {
        if (number > kReturnColumn) refuse();
        return number;
    }

    // Those of functions that align their stack: a register with an offset, and perhaps a load.
    Address evaluate(Address expression) const {
        Reader reader{expression};
        const uint32_t size = reader.number();
        const Address end = reader.next + size, base = frame_[column(reader.read() - 0x70U)];
        const Address value = base + reader.number(true);
        return reader.next < end ? load(value) : value;
    }

    Address skipExpression() {
        const Address start = reader_.next;
        const uint32_t size = reader_.number();
        reader_.next += size;
        return start;
    }

    void step() {
        const uint32_t code = reader_.read();
        const uint32_t low = code & 0x3f;
        const auto named = [&]() -> Saved& {
            return row_.saved[column(code >= 0x80 ? low : reader_.number())];
        };
        switch (code < 0x40 ? code : code - low) {
            case 0x00: return;
            case 0x40: place_ += low * function_.codeFactor; return;
            case 0x02: place_ += reader_.read() * function_.codeFactor; return;
            case 0x03: place_ += reader_.read<uint16_t>() * function_.codeFactor; return;
            case 0x04: place_ += reader_.read<uint32_t>() * function_.codeFactor; return;
            case 0x80:
            case 0x05:
            case 0x11:
            case 0x10: {
                Saved& saved = named();
                saved = code == 0x10 ? Saved{0, skipExpression()}
                                     : Saved{reader_.number(code == 0x11) * function_.dataFactor};
                return;
            }
            case 0xc0:
            case 0x06:
            case 0x08: named() = {}; return;
            case 0x0a: remembered_.push_back(row_); return;
            case 0x0b:
                if (remembered_.empty()) refuse();
                row_ = remembered_.back();
                return remembered_.pop_back();
            case 0x0c:
            case 0x0d:
                row_.baseRegister = column(reader_.number());
                row_.expression = 0;
                if (code == 0x0d) return;
                [[fallthrough]];
            case 0x0e: row_.baseOffset = reader_.number(); return;
            case 0x0f: row_.expression = skipExpression(); return;
            case 0x2e: argumentBytes = reader_.number(); return;
            default: refuse();
        }
    }

    const Function& function_;
    const Frame frame_;
    Address place_;
    Reader reader_{0};
    Row row_;
    std::vector<Row> remembered_;
};

// From GCC's table of call sites, actions and types.
std::optional<Landing> findLanding(const Function& function, Address place) {
    if (function.handlers == 0) return Landing();
    Reader reader{function.handlers};
    if (reader.read() != kOmitted) refuse();
    const uint8_t typeEncoding = reader.read();
    const uint32_t toTypes = typeEncoding == kOmitted ? 0 : reader.number();
    const Address typesEnd = reader.next + toTypes;
    const uint8_t siteEncoding = reader.read();
    const uint32_t siteBytes = reader.number();
    for (const Address actions = reader.next + siteBytes; reader.next < actions;) {
        const uint32_t start = reader.pointer(siteEncoding), size = reader.pointer(siteEncoding);
        const uint32_t pad = reader.pointer(siteEncoding), action = reader.number();
        if (place - function.start - start >= size) continue;
        Landing landing{pad ? function.start + pad : 0, pad && action == 0};
        reader.next = actions + action - 1;
        for (int count = 0; pad && action && count < 256; ++count) {
            const auto selector = static_cast<int32_t>(reader.number(true));
            if (selector > 0)
                landing.clauses.push_back({selector, Reader{typesEnd - 4U * selector}.pointer(typeEncoding)});
            landing.cleansUp |= selector == 0;
            const uint32_t distance = Reader(reader).number(true);
            if (distance == 0) break;
            reader.next += distance;
        }
        return landing;
    }
    return std::nullopt;
}

}  // namespace

std::optional<Landing> unwindFrame(const Image& image, Frame& frame) {
    const Address place = frame[kReturnColumn] - 1;
    const std::optional<Function> function = findFunction(image.unwindIndex, place);
    if (!function) return std::nullopt;
    const Rules rules(*function, frame);
    const Address top = frame[kEsp];
    frame = rules.caller();
    std::optional<Landing> landing = findLanding(*function, place);
    if (!landing || frame[kEsp] <= top) return std::nullopt;
    landing->argumentBytes = rules.argumentBytes;
    return landing;
}

}  // namespace fl::x86
