import java.util.*;
public class Main {
    static int n, m, top;
    static int[][] room;
    static void blow(int row, int edge, int step) {
        for (int y = row - step; y != edge; y -= step) room[y][0] = room[y - step][0];
        for (int x = 0; x < m - 1; x++) room[edge][x] = room[edge][x + 1];
        for (int y = edge; y != row; y += step) room[y][m - 1] = room[y + step][m - 1];
        for (int x = m - 1; x > 1; x--) room[row][x] = room[row][x - 1];
        room[row][1] = 0;
    }
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        room = new int[n = in.nextInt()][m = in.nextInt()];
        int t = in.nextInt(), sum = 2;
        for (int y = 0; y < n; y++) for (int x = 0; x < m; x++) if ((room[y][x] = in.nextInt()) < 0) top = y - 1;
        int[] dy = {1, 0, -1, 0}, dx = {0, 1, 0, -1};
        while (t-- > 0) {
            int[][] after = new int[n][m];
            for (int y = 0; y < n; y++) for (int x = 0; x < m; x++) {
                after[y][x] += room[y][x];
                for (int d = 0; d < 4; d++) {
                    int ny = y + dy[d], nx = x + dx[d];
                    if (ny < 0 || nx < 0 || ny >= n || nx >= m || room[ny][nx] < 0) continue;
                    after[ny][nx] += room[y][x] / 5;
                    after[y][x] -= room[y][x] / 5;
                }
            }
            room = after;
            blow(top, 0, 1);
            blow(top + 1, n - 1, -1);
        }
        for (int[] row : room) for (int dust : row) sum += dust;
        System.out.println(sum);
    }
}
