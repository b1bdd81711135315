/* Included after a C or C++ program, to call its function with the board.

   The program's macros are in force here: hence the prefixed names, and `signed` for a true int. The board's cells
   are spelled `int`, so that they follow a `#define int long long` just as the function's parameter did. */
void *gridwright_allocate(long, long);
long *gridwright_read_board(long *, long *);
void gridwright_report(long long);

signed main(void) {
    long gridwright_rows, gridwright_columns;
    long *gridwright_cell = gridwright_read_board(&gridwright_rows, &gridwright_columns);
#if defined GRIDWRIGHT_STRINGS
    std::vector<std::string> gridwright_board(gridwright_rows, std::string(gridwright_columns, ' '));
#elif defined GRIDWRIGHT_TEXTS
    char **gridwright_board = (char **)gridwright_allocate(gridwright_rows, sizeof(char *));
    for (long gridwright_row = 0; gridwright_row < gridwright_rows; gridwright_row++)
        gridwright_board[gridwright_row] = (char *)gridwright_allocate(gridwright_columns + 1, 1);
#elif defined GRIDWRIGHT_VECTOR
    std::vector<std::vector<int>> gridwright_board(gridwright_rows, std::vector<int>(gridwright_columns));
#elif defined GRIDWRIGHT_WIDTH
    static int gridwright_board[GRIDWRIGHT_WIDTH + 1024][GRIDWRIGHT_WIDTH];
#else
    int **gridwright_board = (int **)gridwright_allocate(gridwright_rows, sizeof(int *));
    for (long gridwright_row = 0; gridwright_row < gridwright_rows; gridwright_row++)
        gridwright_board[gridwright_row] = (int *)gridwright_allocate(gridwright_columns, sizeof(int));
#endif
    for (long gridwright_row = 0; gridwright_row < gridwright_rows; gridwright_row++)
        for (long gridwright_column = 0; gridwright_column < gridwright_columns; gridwright_column++)
            gridwright_board[gridwright_row][gridwright_column] = *gridwright_cell++;
#if defined GRIDWRIGHT_TEXTS
#define gridwright_board ((GRIDWRIGHT_TEXTS **)gridwright_board)
#endif
    gridwright_report(GRIDWRIGHT_CALL);
    return 0;
}
