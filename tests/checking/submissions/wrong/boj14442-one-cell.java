import java.io.*;
import java.util.*;

public class Main {
    static int n, m, k;
    static char[][] g;
    static int[] dx = {0, 0, 1, -1}, dy = {1, -1, 0, 0};

    static int bfs() {
        boolean[][][] visited = new boolean[k + 1][n][m];
        Queue<int[]> q = new ArrayDeque<>();
        q.add(new int[] {0, 0, 0, 1});
        visited[0][0][0] = true;
        while (!q.isEmpty()) {
            int[] c = q.poll();
            for (int d = 0; d < 4; d++) {
                int x = c[0] + dx[d], y = c[1] + dy[d];
                if (x < 0 || y < 0 || x >= n || y >= m) continue;
                if (x == n - 1 && y == m - 1) return c[3] + 1;
                int broken = c[2] + g[x][y] - '0';
                if (broken > k || visited[broken][x][y]) continue;
                visited[broken][x][y] = true;
                q.add(new int[] {x, y, broken, c[3] + 1});
            }
        }
        return -1;
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        StringTokenizer st = new StringTokenizer(in.readLine());
        n = Integer.parseInt(st.nextToken());
        m = Integer.parseInt(st.nextToken());
        k = Integer.parseInt(st.nextToken());
        g = new char[n][];
        for (int i = 0; i < n; i++) g[i] = in.readLine().toCharArray();
        System.out.println(bfs());
    }
}
