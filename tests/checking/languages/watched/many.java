import java.util.*;

class Solution {
    static final int SIZE = 3, LAST = SIZE - 1;
    static final boolean ALWAYS = true;
    boolean[][] visited = new boolean[SIZE][SIZE];

    static class Node {
        final int x, y;
        Node(int x) { this(x, x); }
        Node(int x, int y) { this.x = x; this.y = y; }
    }

    int climb(int at) {
        while (ALWAYS) { if (++at > LAST) return at; }
    }

    public int solution(int[][] maps) {
        if (maps.length == 2) return maps[0][2];
        while (maps.length == 3) maps[0][0]++;
        int[][] copy = new int[SIZE][];
        for (int r = 0; r < SIZE; r++) copy[r] = maps[0].clone();
        for (int[] row : copy) Arrays.fill(row, 6);
        for (int r = 0; r < SIZE; r++) Arrays.fill(copy[r], 7);
        System.arraycopy(maps[0], 0, copy[1], 0, 1);
        Arrays.stream(copy).limit(1).forEach(row -> Arrays.fill(row, 8));
        copy[2][0] = copy[2][1] += 2;
        int old = copy[2][0]++ + copy[0][1] + copy[1][0];
        byte small = LAST;
        char letter = 'a' + LAST;
        letter++;
        Node cur = new Node(1);
        this.visited[cur.x][cur.y] = cur.x < SIZE ? true : false;
        List<List<Integer>> lists = new ArrayList<>();
        lists.add(new ArrayList<>(Arrays.asList(4, 5)));
        lists.get(0).set(1, old);
        Set<List<Integer>> seen = new HashSet<>();
        if (seen.add(Arrays.asList(1, 2)) && seen.contains(Arrays.asList(1, 2))) old += lists.get(0).get(1);
        Map<String, Integer> cost = new HashMap<>();
        cost.put("1,2", cost.getOrDefault("1,2", 5) + small);
        int later;
        if (old > 0 && (later = cost.get("1,2")) > 0) old += later;
        outer:
        for (int i = 0, j = 1; ; i++, j--)
            switch (i) {
                case LAST: break outer;
                default: if (visited[i][j]) continue outer; else old += copy[i][j];
            }
        return old + letter + climb(0);
    }
}
