import java.util.*;

class Solution {
    int[] dx = {-1, 0, 1, 0}, dy = {0, 1, 0, -1};

    boolean open(String[] board, int x, int y) {
        return x >= 0 && y >= 0 && x < board.length && y < board[0].length() && board[x].charAt(y) != 'D';
    }

    public int solution(String[] board) {
        boolean[][] visited = new boolean[board.length][board[0].length()];
        Queue<int[]> q = new LinkedList<>();
        for (int i = 0; i < board.length; i++) {
            int j = board[i].indexOf('R');
            if (j < 0) continue;
            visited[i][j] = true;
            q.add(new int[] {i, j, 0});
        }
        while (!q.isEmpty()) {
            int[] c = q.poll();
            if (board[c[0]].charAt(c[1]) == 'G') return c[2];
            for (int d = 0; d < 4; d++) {
                int x = c[0], y = c[1];
                while (open(board, x + dx[d], y + dy[d])) {
                    x += dx[d];
                    y += dy[d];
                }
                if (visited[x][y]) continue;
                visited[x][y] = true;
                q.add(new int[] {x, y, c[2] + 1});
            }
        }
        return -1;
    }
}
