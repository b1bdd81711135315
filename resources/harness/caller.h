/* Included before a C or C++ program whose function is called, where its macros cannot reach. See support.c. */
void *gridwright_allocate(long, long);
long gridwright_read(int);
long gridwright_length(long);
long long gridwright_cell(long, long);
void gridwright_put(const char *);
void gridwright_put_number(long long);
void gridwright_put_text(const char *);
void gridwright_end(void);

#ifdef __cplusplus
/* The second argument ranks the overloads: a string has `begin` too. */
struct gridwright_list {};
struct gridwright_string : gridwright_list {};

inline void gridwright_report(long long number, ...) { gridwright_put_number(number); }

template <class T> auto gridwright_report(const T &text, gridwright_string) -> decltype(text.c_str(), void()) {
    gridwright_put_text(text.c_str());
}

template <class T> auto gridwright_report(const T &items, gridwright_list) -> decltype(items.begin(), void()) {
    long count = 0;
    gridwright_put("[");
    for (const auto &item : items) {
        if (count++) gridwright_put(", ");
        gridwright_report(item, gridwright_string());
    }
    gridwright_put("]");
}
#endif
