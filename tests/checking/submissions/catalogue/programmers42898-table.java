class Solution {
    public int solution(int m, int n, int[][] puddles) {
        boolean[][] wet = new boolean[101][101];
        for (int[] each : puddles) wet[each[1]][each[0]] = true;
        int[][] ways = new int[101][101];
        for (int x = 1; x <= m && !wet[1][x]; x++) ways[1][x] = 1;
        for (int y = 1; y <= n && !wet[y][1]; y++) ways[y][1] = 1;
        for (int y = 2; y <= n; y++)
            for (int x = 2; x <= m; x++)
                if (!wet[y][x]) ways[y][x] = (ways[y - 1][x] + ways[y][x - 1]) % 1000000007;
        return ways[n][m];
    }
}
