// math.h. Microsoft's compilers also pass the arguments on the x87 stack (_CIsin) or in xmm0 and xmm1.
#include <cmath>

#include "lambdavr/game/libraries/system/common.h"

namespace fl::x86 {
namespace {

using Unary = double (*)(double);
using Binary = double (*)(double, double);

double low(const Xmm& xmm) {
    return std::bit_cast<std::array<double, 2>>(xmm)[0];
}

void setLow(Xmm& xmm, double value) {
    std::memcpy(xmm.data(), &value, sizeof value);
}

void defineUnary(Process& process, std::string_view name, Unary function) {
    process.define(format("{0} __{0}_finite", name), function);
    process.define(format("{0}f __{0}f_finite", name),
                   [=](float x) { return static_cast<float>(function(x)); });
    process.defineHost(format("_CI{}", name),
                       [=](Call& call) { call.setResult(function(call.cpu().fpu.pop())); });
    process.defineHost(format("_libm_sse2_{0}_precise __libm_sse2_{0}", name),
                       [=](Call& call) { setLow(call.cpu().xmm[0], function(low(call.cpu().xmm[0]))); });
}

void defineBinary(Process& process, std::string_view name, Binary function) {
    process.define(format("{0} _{0} __{0}_finite", name), function);
    process.define(format("{0}f _{0}f __{0}f_finite", name),
                   [=](float x, float y) { return static_cast<float>(function(x, y)); });
    process.defineHost(format("_CI{}", name), [=](Call& call) {
        Fpu& fpu = call.cpu().fpu;
        const double second = fpu.pop();
        fpu[0] = function(fpu[0], second);
    });
    process.defineHost(format("_libm_sse2_{0}_precise __libm_sse2_{0}", name), [=](Call& call) {
        auto& xmm = call.cpu().xmm;
        setLow(xmm[0], function(low(xmm[0]), low(xmm[1])));
    });
}

template <typename T>
void sineAndCosine(T angle, Address sine, Address cosine) {
    store(sine, static_cast<T>(std::sin(double{angle})));
    store(cosine, static_cast<T>(std::cos(double{angle})));
}

template <typename T>
T splitWhole(T value, Address whole) {
    T part = 0;
    const T fraction = std::modf(value, &part);
    store(whole, part);
    return fraction;
}

}  // namespace

void defineCMath(Process& process) {
    const std::initializer_list<std::pair<const char*, Unary>> unary{{"sin", sin},
                                                                     {"cos", cos},
                                                                     {"tan", tan},
                                                                     {"asin", asin},
                                                                     {"acos", acos},
                                                                     {"atan", atan},
                                                                     {"sinh", sinh},
                                                                     {"cosh", cosh},
                                                                     {"tanh", tanh},
                                                                     {"exp", exp},
                                                                     {"exp2", exp2},
                                                                     {"log", log},
                                                                     {"log10", log10},
                                                                     {"log2", log2},
                                                                     {"sqrt", sqrt},
                                                                     {"cbrt", cbrt},
                                                                     {"fabs", fabs},
                                                                     {"floor", floor},
                                                                     {"ceil", ceil},
                                                                     {"rint", rint},
                                                                     {"round", round},
                                                                     {"trunc", trunc},
                                                                     {"nearbyint", nearbyint}};
    for (const auto& [name, function] : unary) defineUnary(process, name, function);
    const std::initializer_list<std::pair<const char*, Binary>> binary{
        {"atan2", atan2}, {"pow", pow},   {"fmod", fmod},           {"hypot", hypot},
        {"fmin", fmin},   {"fmax", fmax}, {"remainder", remainder}, {"copysign", copysign}};
    for (const auto& [name, function] : binary) defineBinary(process, name, function);

    process.define("sincos", sineAndCosine<double>);
    process.define("sincosf", sineAndCosine<float>);
    process.define("modf", splitWhole<double>);
    process.define("modff", splitWhole<float>);
    process.define("ldexp scalbn", [](double value, int exponent) { return std::ldexp(value, exponent); });
    process.define("frexp", [](double value, Address to) {
        int exponent = 0;
        const double fraction = std::frexp(value, &exponent);
        store(to, exponent);
        return fraction;
    });
    process.define("lround", [](double value) { return static_cast<int32_t>(std::lround(value)); });
    process.define("lroundf", [](float value) { return static_cast<int32_t>(std::lround(value)); });
    process.define("lrint", [](double value) { return static_cast<int32_t>(std::lrint(value)); });
    process.define("lrintf", [](float value) { return static_cast<int32_t>(std::lrint(value)); });
    process.define("isnan __isnan _isnan", [](double value) { return int{std::isnan(value)}; });
    process.define("isnanf __isnanf", [](float value) { return int{std::isnan(value)}; });
    process.define("finite __finite _finite", [](double value) { return int{std::isfinite(value)}; });
    process.defineHost("_ftol _ftol2", [](Call& call) {
        call.setResult(int64_t{std::llrint(std::trunc(call.cpu().fpu.pop()))});
    });
}

}  // namespace fl::x86
