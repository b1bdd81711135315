import java.io.*;
import java.util.*;
class Solution {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        int[] dy = {1, 0, -1, 0}, dx = {0, 1, 0, -1};
        for (int t = 1, all = Integer.parseInt(in.readLine()); t <= all; t++) {
            int n = Integer.parseInt(in.readLine());
            char[][] tolls = new char[n][];
            int[][] best = new int[n][n];
            for (int y = 0; y < n; y++) { tolls[y] = in.readLine().toCharArray(); Arrays.fill(best[y], 1 << 30); }
            Deque<int[]> queue = new ArrayDeque<>();
            queue.add(new int[] {0, 0});
            best[0][0] = 0;
            while (!queue.isEmpty()) {
                int[] at = queue.poll();
                for (int d = 0; d < 4; d++) {
                    int y = at[0] + dy[d], x = at[1] + dx[d];
                    if (y < 0 || x < 0 || y >= n || x >= n) continue;
                    int cost = best[at[0]][at[1]] + tolls[y][x] - '0';
                    if (cost < best[y][x]) { best[y][x] = cost; queue.add(new int[] {y, x}); }
                }
            }
            System.out.println("#" + t + " " + best[n - 1][n - 1]);
        }
    }
}
