import java.util.*;

public class Main {
    static final int WALL = '0';
    static int n, m;
    static int[] dx = {0, 1, 0, -1}, dy = {1, 0, -1, 0};
    static String[] rows = new String[101];
    static int[][] dist = new int[101][101];

    static boolean inside(int x, int y) { return 0 <= x && x < n && 0 <= y && y < m; }

    static void search() {
        Queue<int[]> queue = new ArrayDeque<>();
        queue.add(new int[] {0, 0});
        dist[0][0] = 1;
        while (!queue.isEmpty()) {
            int[] cur = queue.poll();
            for (int i = 0; i < 4; i++) {
                int nx = cur[0] + dx[i], ny = cur[1] + dy[i];
                if (!inside(nx, ny)) continue;
                if (rows[nx].charAt(ny) != WALL && dist[nx][ny] == 0) {
                    dist[nx][ny] = dist[cur[0]][cur[1]] + 1;
                    queue.add(new int[] {nx, ny});
                }
            }
        }
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        n = in.nextInt();
        m = in.nextInt();
        for (int i = 0; i < n; i++) rows[i] = in.next();
        search();
        System.out.println(dist[n - 1][m - 1]);
        System.exit(0);
    }
}
