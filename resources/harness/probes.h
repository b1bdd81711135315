/* Included before a watched C or C++ program. It includes nothing, so that it brings no name that the program may
   have taken. Its macros are expanded among the program's own: hence the prefixes, and no `int`. See probes.c. */
#ifdef __cplusplus
typedef bool gridwright_truth;
#else
typedef _Bool gridwright_truth;
#endif
enum { GRIDWRIGHT_BRIEF = 1, GRIDWRIGHT_ITEM = 2, GRIDWRIGHT_NEW = 4, GRIDWRIGHT_PLAIN = 8, GRIDWRIGHT_KEY = 16 };
/* For the runtime alone: a container that is pointed at, or that has keys. */
enum { GRIDWRIGHT_APART = 32, GRIDWRIGHT_KEYED = 64 };

/* A type, at one depth of its arrays and pointers. */
struct gridwright_level { char kind; long size; };

void gridwright_begin(long site);
void gridwright_finish(void);
void gridwright_marks(const char *marks);
void gridwright_null(void);
void gridwright_number(long long value);
void gridwright_real(double value);
void gridwright_boolean(gridwright_truth value);
void gridwright_character(char value);
void gridwright_text(const char *text, long length);
long gridwright_open(const void *address, long rank, long size, long manner);
void gridwright_close(void);
long gridwright_extent(const void *address, long rank, long item_size);
gridwright_truth gridwright_is_item(const void *address, long manner);
void gridwright_describe(long site, const void *address, const struct gridwright_level *levels);
gridwright_truth gridwright_test(long site, gridwright_truth value);
void gridwright_mark(long site);
void *gridwright_malloc(__SIZE_TYPE__ size);
void *gridwright_calloc(__SIZE_TYPE__ count, __SIZE_TYPE__ size);
void *gridwright_realloc(void *block, __SIZE_TYPE__ size);
void gridwright_free(void *block);
#define gridwright_allocate gridwright_calloc

#ifndef __cplusplus

#define gridwright_leads_on(p) _Generic(*p, void *: 0, const void *: 0, default: __builtin_classify_type(*p) == 5)
#define gridwright_inner(p) __typeof__(*__builtin_choose_expr(gridwright_leads_on(p), *p, (char *)0))
#define gridwright_level_of(p) { \
    gridwright_leads_on(p) ? (__builtin_types_compatible_p(__typeof__(*p), __typeof__(((void)0, *p))) ? '*' : '[') \
    : _Generic(*p, _Bool: 'b', char: 'c', float: 'f', double: 'd', unsigned char: 'u', unsigned short: 'u', \
               unsigned: 'u', default: __builtin_classify_type(*p) < 5 ? 'i' : '?'), sizeof *p }
#define gridwright_show(site, ...) ({ \
    __auto_type gridwright_0 = &(__VA_ARGS__); \
    gridwright_inner(gridwright_0) *gridwright_1 = 0; gridwright_inner(gridwright_1) *gridwright_2 = 0; \
    gridwright_inner(gridwright_2) *gridwright_3 = 0; gridwright_inner(gridwright_3) *gridwright_4 = 0; \
    struct gridwright_level gridwright_levels[] = { \
        gridwright_level_of(gridwright_0), gridwright_level_of(gridwright_1), gridwright_level_of(gridwright_2), \
        gridwright_level_of(gridwright_3), gridwright_level_of(gridwright_4), {'?', 1}}; \
    gridwright_describe(site, (const void *)gridwright_0, gridwright_levels); })
#define gridwright_pass(site, ...) \
    ({ __auto_type gridwright_value = __VA_ARGS__; gridwright_show(site, gridwright_value); gridwright_value; })
#define gridwright_first(value, ...) ({ __auto_type gridwright_kept = value; __VA_ARGS__; gridwright_kept; })

#else

#define gridwright_first(value, ...) ({ auto gridwright_kept = value; __VA_ARGS__; gridwright_kept; })

namespace gridwright {
/* Of the overloads that fit a type, the one with the highest choice is taken. */
template <int N> struct Choice : Choice<N - 1> {};
template <> struct Choice<0> {};
template <bool> struct If {};
template <> struct If<true> { typedef void Then; };
template <class T> struct Bare { typedef T Type; };
template <class T> struct Bare<T &> : Bare<T> {};
template <class T> struct Bare<const T> : Bare<T> {};

/* An array whose length may vary, with its size in bytes at each depth. */
template <class T, int N> struct Measured { const T *first; long sizes[N + 1]; };
template <class T, class... S> Measured<T, sizeof...(S) - 1> measured(const T *first, S... sizes) {
    return {first, {long(sizes)...}};
}

/* How deep its containers go. A table and its first row have one address, and differ in this. */
template <class T, class = void> struct Rank { enum { value = 0 }; };
template <class T> struct Rank<T *> { enum { value = 1 + Rank<typename Bare<T>::Type>::value }; };
template <class T, __SIZE_TYPE__ N> struct Rank<T[N]> : Rank<T *> {};
template <class T> struct Rank<T, decltype(void(((T *)0)->size()), void((typename T::value_type *)0))>
    : Rank<typename T::value_type *> {};
template <class T> constexpr long rank() { return Rank<typename Bare<T>::Type>::value; }

template <class T> void put(const T &value, long manner);
template <int> void get(); /* so that a tuple's can be named */

inline long inner(long manner) { return (manner & (GRIDWRIGHT_NEW | GRIDWRIGHT_KEY)) | GRIDWRIGHT_ITEM; }

template <class... T> void fields(const T &...values) {
    gridwright_marks("[");
    int each[] = {(put(values, GRIDWRIGHT_KEY), 0)...};
    (void)each;
    gridwright_marks("],");
}

template <class I> void items(const void *address, long rank, long size, long manner, I item) {
    long count = gridwright_open(address, rank, size, manner);
    if (count < 0) return;
    for (; count--; ++item) put(*item, inner(manner));
    gridwright_close();
}

template <class T> void rows(const T *first, const long *sizes, long depth, long manner) {
    long size = sizes[1] ? sizes[0] / sizes[1] : 0;
    if (depth == 1) return items(first, 1 + rank<T>(), size, manner, first);
    long count = gridwright_open(first, depth + rank<T>(), size, manner);
    if (count < 0) return;
    for (long row = 0; row < count; row++) rows(first + row * sizes[1] / sizeof(T), sizes + 1, depth - 1, inner(manner));
    gridwright_close();
}

template <class T, class Item, class Key> void keyed(const T &all, long manner, Item item, Key key) {
    long count = gridwright_open(&all, 1, all.size(), manner | GRIDWRIGHT_KEYED), at = 0;
    if (count < 0) return;
    for (auto each = all.begin(); at < count; ++each, at++) item(*each);
    gridwright_marks("],\"keys\":[");
    for (auto each = all.begin(); count--; ++each) put(key(*each), GRIDWRIGHT_KEY);
    gridwright_close();
}

template <class T> auto give(const T &value, long, Choice<8>) -> typename If<__is_enum(T)>::Then {
    gridwright_number((long long)value);
}
template <class T> struct Number {};
#define gridwright_number_type(T, call) template <> struct Number<T> { static void give(T value) { call(value); } };
gridwright_number_type(bool, gridwright_boolean)
gridwright_number_type(char, gridwright_character) gridwright_number_type(float, gridwright_real)
gridwright_number_type(double, gridwright_real) gridwright_number_type(long double, gridwright_real)
gridwright_number_type(signed char, gridwright_number) gridwright_number_type(unsigned char, gridwright_number)
gridwright_number_type(short, gridwright_number) gridwright_number_type(unsigned short, gridwright_number)
gridwright_number_type(int, gridwright_number) gridwright_number_type(unsigned, gridwright_number)
gridwright_number_type(long, gridwright_number) gridwright_number_type(unsigned long, gridwright_number)
gridwright_number_type(long long, gridwright_number) gridwright_number_type(unsigned long long, gridwright_number)
template <class T> auto give(const T &value, long, Choice<8>) -> decltype(Number<T>::give(value)) {
    Number<T>::give(value);
}
template <class T, __SIZE_TYPE__ N> void give(const T (&array)[N], long manner, Choice<8>) {
    items(array, 1 + rank<T>(), N, manner, array + 0);
}
template <class T, int N> void give(const Measured<T, N> &array, long manner, Choice<8>) {
    rows(array.first, array.sizes, N, manner);
}
template <class T> auto give(T *const &pointer, long manner, Choice<7>) -> decltype(void(pointer + sizeof(T))) {
    long size = gridwright_extent(pointer, 1 + rank<T>(), sizeof(T));
    if (size < 0) return gridwright_null();
    items(pointer, 1 + rank<T>(), size, (manner & ~GRIDWRIGHT_NEW) | GRIDWRIGHT_APART, pointer);
}
template <class T> auto give(const T &value, long, Choice<7>) -> decltype(value.gridwright_fields()) {
    value.gridwright_fields();
}
template <class T> auto give(const T &text, long manner, Choice<6>) -> decltype(gridwright_text(text.c_str(), 0)) {
    if (!gridwright_is_item(&text, manner) || text.size() < 2) return gridwright_text(text.c_str(), text.size());
    items(&text, 1, text.size(), manner, text.c_str());
}
template <class T> auto give(const T &map, long manner, Choice<5>) -> decltype(void((typename T::mapped_type *)0)) {
    typedef const typename T::value_type &Pair;
    keyed(map, manner, [=](Pair pair) { put(pair.second, inner(manner)); }, [](Pair pair) { return pair.first; });
}
template <class T> auto give(const T &set, long manner, Choice<4>) -> decltype(void((typename T::key_type *)0)) {
    typedef const typename T::key_type &Key;
    keyed(set, manner, [](Key) { gridwright_boolean(true); }, [](Key key) { return key; });
}
template <class T> auto give(const T &list, long manner, Choice<3>)
    -> decltype(void(list.begin()), void(list.size()), void((typename T::value_type *)0)) {
    items(&list, rank<T>(), list.size(), manner, list.begin());
}
template <class T> auto give(const T &bits, long manner, Choice<3>) -> decltype(void(bits.to_ullong())) {
    long count = gridwright_open(&bits, 1, bits.size(), manner);
    for (long at = 0; at < count; at++) gridwright_boolean(bits[at]);
    if (count >= 0) gridwright_close();
}
template <class T, __SIZE_TYPE__... N> void spread(const T &tuple, Choice<0>) { fields(get<N>(tuple)...); }
template <class T, __SIZE_TYPE__... N, int Left> auto spread(const T &tuple, Choice<Left>) -> typename If<(Left > 0)>::Then {
    spread<T, Left - 1, N...>(tuple, Choice<Left - 1>());
}
template <template <class...> class T, class... A>
auto give(const T<A...> &tuple, long, Choice<2>) -> decltype(void(get<0>(tuple))) {
    spread<T<A...>>(tuple, Choice<sizeof...(A)>());
}
/* What stands for one bit of a vector<bool>. */
template <class T> auto give(const T &bit, long, Choice<1>) -> decltype(void(bit.operator bool()), gridwright_boolean(bit)) {
    gridwright_boolean(bit);
}
template <class T> void give(const T &, long, Choice<0>) { gridwright_null(); }

template <class T> void put(const T &value, long manner) { give(value, manner, Choice<8>()); }

/* Gives a type to a key in braces. */
template <class T> typename Bare<T>::Type::key_type key(typename Bare<T>::Type::key_type value) { return value; }
}

template <class T> void gridwright_show(long site, const T &value) {
    gridwright_begin(site);
    gridwright::put(value, site & 31);
    gridwright_finish();
}

template <class T> T gridwright_pass(long site, T &&value) {
    gridwright_show(site, value);
    return static_cast<T &&>(value);
}

#endif
