// Contest code uses these internals of GCC's library. In libc++, as on macOS, __gcd refuses signed numbers and __lg is absent.
#include <algorithm>
#include <numeric>
#ifdef _LIBCPP_VERSION
namespace std {
template <class T> constexpr T gridwright_gcd(T a, T b) { return b == 0 ? a : gridwright_gcd<T>(b, a % b); }
template <class T> constexpr T gridwright_lg(T n) { return 63 - __builtin_clzll(n); }
}
#define __gcd gridwright_gcd
#define __lg gridwright_lg
#endif
