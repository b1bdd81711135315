import java.util.*;
public class Main {
    static int[][] grid;
    static int w, h, count;
    static void fill(int y, int x) {
        if (y < 0 || x < 0 || y >= h || x >= w || grid[y][x] == 0) return;
        grid[y][x] = 0;
        for (int d = 0; d < 9; d++) fill(y + d / 3 - 1, x + d % 3 - 1);
    }
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        while ((w = in.nextInt()) > 0) {
            grid = new int[h = in.nextInt()][w];
            for (int[] row : grid) for (int x = 0; x < w; x++) row[x] = in.nextInt();
            count = 0;
            for (int y = 0; y < h; y++)
                for (int x = 0; x < w; x++)
                    if (grid[y][x] == 1) { fill(y, x); count++; }
            System.out.println(count);
        }
    }
}
