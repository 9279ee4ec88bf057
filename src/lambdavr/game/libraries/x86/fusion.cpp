#include "lambdavr/game/libraries/x86/fusion.h"

#include <algorithm>
#include <unordered_map>

#include "lambdavr/game/libraries/x86/idiom_steps.h"
#include "lambdavr/game/libraries/x86/jumps.h"
#include "lambdavr/game/libraries/x86/sse_steps.h"
#include "lambdavr/game/libraries/x86/x87_steps.h"

namespace fl::x86 {
namespace {

using enum Binary;

template <Step Work, Handler Next>
[[gnu::flatten]] int before(Core& __restrict cpu, const Op* __restrict op, int jumpsLeft) {
    Work(cpu, *op);
    return Next(cpu, op + 1, jumpsLeft);
}

struct Fusion {
    Handler first, next, both;
};

template <Step... Each>
struct Steps {};

template <Handler... Each>
struct Handlers {};

template <Binary Kind, typename To, typename From>
constexpr Step kWord = binary<Kind, uint32_t, To, From>;

constexpr Step kLoad = kWord<Mov, First, Based>, kStore = kWord<Mov, Based, Second>,
               kCopy = kWord<Mov, First, Second>;
constexpr Step kPush = push<uint32_t, First>, kPop = pop<uint32_t, First>,
               kLea = loadAddress<uint32_t, Based>;
constexpr Step kAdd = kWord<Add, First, Immediate>, kSubtract = kWord<Sub, First, Immediate>;

// These are from profiles of real games.
using Commonest = Steps<kLoad, kStore, kCopy, kPush, kPop, kLea, kWord<Mov, First, Immediate>,
                        kWord<Mov, Based, Immediate>>;
using Common =
    Steps<kAdd, kSubtract, kWord<Mov, First, Indexed>, kWord<Mov, Indexed, Second>, push<uint32_t, Immediate>,
          push<uint32_t, Based>, kWord<Add, First, Second>, kWord<Add, First, Based>,
          kWord<Xor, First, Second>, kWord<And, First, Immediate>, ByOne<Add>::step<uint32_t, First>,
          extend<uint32_t, uint8_t, Based>, binary<Mov, uint8_t, First, Indexed>>;
using Tests = Steps<kWord<Cmp, First, Second>, kWord<Cmp, First, Immediate>, kWord<Cmp, First, Based>,
                    kWord<Cmp, Based, Immediate>, kWord<Cmp, Based, Second>, kWord<Cmp, Indexed, Immediate>,
                    kWord<Test, First, Second>, kWord<Test, First, Immediate>, kWord<Test, Based, Immediate>,
                    kWord<And, First, Immediate>, kSubtract, binary<Test, uint8_t, First, Second>,
                    binary<Test, uint8_t, First, Immediate>, binary<Test, uint8_t, Indexed, Immediate>,
                    binary<Cmp, uint8_t, Indexed, Immediate>, binary<Cmp, uint8_t, First, Indexed>>;
using RealTests = Steps<compareToFlags<0>, compareToFlags<1>, compareScalars<float, Based>,
                        compareScalars<float, SecondXmm>>;
using X87 = Steps<pushReal<float, Based>, pushReal<double, InStack>, storeReal<float, Based, 1>,
                  storeReal<float, Based, 0>, storeReal<double, InStack, 1>, intoTop<Real::Add, float, Based>,
                  intoTop<Real::Subtract, float, Based>, intoTop<Real::Multiply, float, Based>,
                  intoTop<Real::Multiply, double, InStack>, intoStack<Real::Add, 1>, exchangeTop,
                  compareTop<float, Based, 1>, statusToAx, kLoad>;
using Sse = Steps<copyAndClear<float, Based>, copy<float, Based, SecondXmm>,
                  copy<Lanes<uint32_t>, FirstXmm, SecondXmm>, copyAndClear<double, Based>,
                  copy<double, Based, SecondXmm>, scalar<Real::Add, float, Based>,
                  scalar<Real::Add, float, SecondXmm>, scalar<Real::Subtract, float, Based>,
                  scalar<Real::Subtract, float, SecondXmm>, scalar<Real::Multiply, float, Based>,
                  scalar<Real::Multiply, float, SecondXmm>, kLoad>;

using Calls = Handlers<call, returnToCaller, jump, jumpIndirectly<Based, true>, jumpIndirectly<First, true>>;
using IfEqual = Handlers<jumpIf<kEqual>, jumpIf<kEqual + 1>>;
using IfSigned = Handlers<jumpIf<kLess>, jumpIf<kLess + 1>, jumpIf<kNotGreater>, jumpIf<kNotGreater + 1>>;
using IfUnsigned = Handlers<jumpIf<kBelow>, jumpIf<kBelow + 1>, jumpIf<kNotAbove>, jumpIf<kNotAbove + 1>>;

template <Handler... A, Handler... B>
Handlers<A..., B...> operator+(Handlers<A...>, Handlers<B...>) {
    return {};
}

template <Step... Each>
Handlers<run<Each>...> alone(Steps<Each...>) {
    return {};
}

class Table {
public:
    Table();

    // Null if there is none for both.
    Handler find(Handler first, Handler next) const {
        const auto found = fusions_.find({first, next});
        return found == fusions_.end() ? nullptr : found->second;
    }

private:
    using Pair = std::pair<Handler, Handler>;

    struct Hash {
        size_t operator()(const Pair& pair) const {
            return std::bit_cast<size_t>(pair.first) * 0x10001 + std::bit_cast<size_t>(pair.second);
        }
    };

    // Each step before each handler. Gives the handlers that this makes.
    template <Step... Each, Handler... Next>
    auto add(Steps<Each...>, Handlers<Next...> next) {
        return (addOne<Each>(next) + ...);
    }

    template <Step Work, Handler... Next>
    Handlers<before<Work, Next>...> addOne(Handlers<Next...>) {
        static constexpr std::array kFusions{Fusion{run<Work>, Next, before<Work, Next>}...};
        insert(kFusions);
        return {};
    }

    [[gnu::noinline]] void insert(std::span<const Fusion> fusions) {
        for (const Fusion& fusion : fusions) fusions_[{fusion.first, fusion.next}] = fusion.both;
    }

    std::unordered_map<Pair, Handler, Hash> fusions_;
};

Table::Table() {
    const auto commonest = alone(Commonest());
    const auto integers = commonest + alone(Common());
    const auto equalities = add(Tests(), IfEqual());
    const auto branches = equalities + add(Tests(), IfSigned());
    const auto realBranches = add(RealTests(), IfUnsigned());
    add(Tests(), IfUnsigned());
    add(Commonest(), add(Commonest(), commonest + Calls()));
    add(Commonest(), alone(Common()) + equalities + IfEqual());
    add(Common(), integers + Calls());
    add(Steps<kLoad, kLea, kWord<Mov, First, Indexed>, ByOne<Add>::step<uint32_t, First>,
              extend<uint32_t, uint8_t, Based>>(),
        branches);
    using Moves = Steps<kLoad, kStore, kLea>;
    add(Moves(), add(Moves(), add(Moves(), alone(Moves()) + Calls())));
    using Stack = Steps<kPush, kPop>;
    add(Steps<kPush, kPop, kLea>(), add(Stack(), add(Stack(), alone(Stack()) + Handlers<returnToCaller>())));
    using Copies = Steps<kLoad, kStore>;
    add(Copies(), add(Copies(), add(Copies(), add(Copies(), add(Copies(), alone(Copies()))))));
    using Floats = Steps<pushReal<float, Based>, storeReal<float, Based, 1>, kLoad>;
    add(Floats(), add(Floats(), add(Floats(), alone(Floats()))));
    using Scalars = Steps<copyAndClear<float, Based>, copy<float, Based, SecondXmm>, kLoad>;
    add(Scalars(), add(Scalars(), add(Scalars(), alone(Scalars()))));
    add(Steps<kLoad, kStore>(), add(Steps<kLoad>(), equalities));
    add(X87(), alone(X87()) + alone(Steps<kStore, kPush>()));
    add(Sse(), alone(Sse()) + alone(Steps<kStore, kPush>()));
    add(Steps<pushReal<float, Based>, copyAndClear<float, Based>, exchangeTop>(), realBranches);
    add(Steps<statusToAx>(), equalities);

    // A debug build's ways into a function, with and without an object, and its ways out.
    const auto flagged = alone(Steps<kWord<Mov, First, Immediate>>());
    const auto body = flagged + add(Steps<kWord<Mov, First, Immediate>>(), alone(Steps<kLoad>()));
    const auto withObject =
        add(Steps<kPush>(), add(Steps<fillLocals>(), add(Steps<kPop>(), add(Steps<kStore>(), body))));
    add(Steps<enterDebugFrame>(), withObject + add(Steps<fillLocals>(), body));
    add(Commonest(), add(Steps<leaveDebugFrame, leave>(), Handlers<returnToCaller>()));
}

constexpr size_t kLongest = 7;

}  // namespace

// From the end backwards, it finds the division into the fewest handlers. Every Op stays one to start at.
void fuse(std::span<Op> ops) {
    static const Table table;
    struct Choice {
        Handler handler = nullptr;
        size_t handlersToEnd = 0;
    };
    std::vector<Choice> best(ops.size() + 1);
    std::vector<Handler> spanning;  // For one Op, two and so on, from the one after the current one.
    for (size_t i = ops.size(); i-- > 0;) {
        spanning.resize(std::min(spanning.size(), kLongest - 1));
        for (Handler& handler : spanning) handler = handler ? table.find(ops[i].handler, handler) : nullptr;
        spanning.insert(spanning.begin(), ops[i].handler);
        for (size_t count = 1; count <= spanning.size(); ++count) {
            const Choice choice{spanning[count - 1], best[i + count].handlersToEnd + 1};
            if (choice.handler && (count == 1 || choice.handlersToEnd <= best[i].handlersToEnd))
                best[i] = choice;
        }
        ops[i].handler = best[i].handler;
    }
}

}  // namespace fl::x86
