package gridwright;

import java.io.*;
import java.lang.reflect.*;
import java.util.*;

/**
 * Starts a program whatever its class is called and however private its method is.
 *
 * <p>"find METHOD CLASS..." prints the first class that has the method. "run METHOD CLASS" calls it: main with no
 * arguments, any other with the board on standard input. In a batch, each input gets the program's classes loaded
 * afresh, so no static field outlives its board.
 */
public final class Launcher {
    private static final int NO_ENTRY = 3;
    private static final boolean IS_BATCH = System.getenv("GRIDWRIGHT_BATCH") != null;
    private static final String MARK = "\036gridwright\036";
    private static final Error EXITED = new Error();
    private static volatile boolean hasExited;

    public static void main(String[] arguments) throws Throwable {
        if (arguments[0].equals("find")) {
            find(arguments);
            return;
        }
        try {
            if (IS_BATCH) runBatch(arguments[2], arguments[1]);
            String returned = run(load(arguments[2]), arguments[1]);
            if (returned == null) return;
            write("gridwright-returned", returned.getBytes("UTF-8"));
            System.exit(0);
        } catch (InvocationTargetException wrapped) {
            throw withoutOwnFrames(wrapped.getCause());
        } catch (ExceptionInInitializerError wrapped) {
            throw withoutOwnFrames(wrapped.getCause());
        }
    }

    /** The program's calls of System.exit come here. */
    public static void exit(int code) {
        if (!IS_BATCH || code != 0) System.exit(code);
        hasExited = true;
        throw EXITED;
    }

    private static void runBatch(String owner, String name) throws Exception {
        OutputStream real = new FileOutputStream(FileDescriptor.out);
        Thread.setDefaultUncaughtExceptionHandler((thread, error) -> {
            if (error != EXITED) Runtime.getRuntime().halt(1);
        });
        for (String input : new String(readAll(System.in), "UTF-8").split("\0")) {
            hasExited = false;
            write("input.txt", input.getBytes("UTF-8"));
            System.setIn(new ByteArrayInputStream(input.getBytes("UTF-8")));
            System.setOut(new PrintStream(new UntilExit(real), true, "UTF-8"));
            String returned = null;
            try {
                returned = run(Class.forName(owner, false, new FreshClasses()), name);
            } catch (InvocationTargetException wrapped) {
                if (wrapped.getCause() != EXITED) throw wrapped;
            }
            Thread[] threads = new Thread[64];
            for (int index = Thread.enumerate(threads) - 1; index >= 0; index--) {
                if (threads[index] != Thread.currentThread() && !threads[index].isDaemon()) threads[index].join();
            }
            real.write((MARK + (returned == null ? "" : returned) + MARK).getBytes("UTF-8"));
        }
        Runtime.getRuntime().halt(0);
    }

    /** Closing it leaves the real stream open for the next board. */
    private static final class UntilExit extends OutputStream {
        private final OutputStream real;

        UntilExit(OutputStream real) { this.real = real; }

        public void write(int value) throws IOException { write(new byte[] {(byte) value}, 0, 1); }

        public void write(byte[] bytes, int start, int count) throws IOException {
            if (!hasExited) real.write(bytes, start, count);
        }
    }

    private static final class FreshClasses extends ClassLoader {
        private static final Map<String, byte[]> FILES = new HashMap<>();

        FreshClasses() { super(getSystemClassLoader().getParent()); }

        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (name.startsWith("kotlin.") || name.startsWith("gridwright.")) return load(name);
            if (!FILES.containsKey(name)) {
                try (InputStream file = getSystemResourceAsStream(name.replace('.', '/') + ".class")) {
                    FILES.put(name, readAll(file));
                } catch (IOException | NullPointerException error) {
                    throw new ClassNotFoundException(name);
                }
            }
            return defineClass(name, FILES.get(name), 0, FILES.get(name).length);
        }
    }

    private static byte[] readAll(InputStream stream) throws IOException {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        byte[] buffer = new byte[1 << 14];
        for (int count; (count = stream.read(buffer)) > 0; ) all.write(buffer, 0, count);
        return all.toByteArray();
    }

    private static void write(String name, byte[] bytes) throws IOException {
        new File(name).delete();
        try (OutputStream file = new FileOutputStream(name)) {
            file.write(bytes);
        }
    }

    private static void find(String[] arguments) throws Exception {
        for (int index = 2; index < arguments.length; index++) {
            if (entry(load(arguments[index]), arguments[1]) != null) {
                System.out.println("entry " + arguments[index]);
                return;
            }
        }
        System.exit(NO_ENTRY);
    }

    private static Class<?> load(String name) throws ClassNotFoundException {
        return Class.forName(name, false, Launcher.class.getClassLoader());
    }

    private static Method entry(Class<?> owner, String name) {
        boolean isMain = name.equals("main");
        Method withoutParameters = null;
        for (Method method : owner.getDeclaredMethods()) {
            if (!method.getName().equals(name)) continue;
            Class<?>[] types = method.getParameterTypes();
            if (types.length == 1 && (types[0] == String[].class || !isMain && types[0] == int[][].class)) return method;
            if (types.length == 0 && isMain) withoutParameters = method;
        }
        return withoutParameters;
    }

    /** What a function returned; null for main. */
    private static String run(Class<?> owner, String name) throws Exception {
        Method method = entry(owner, name);
        method.setAccessible(true);
        Object receiver = Modifier.isStatic(method.getModifiers()) ? null : instantiate(owner);
        if (name.equals("main")) {
            method.invoke(receiver, method.getParameterCount() == 0 ? new Object[0] : new Object[] {new String[0]});
            return null;
        }
        String literal = new BufferedReader(new InputStreamReader(System.in)).readLine();
        Object board = literal.startsWith("[\"") ? strings(literal) : numbers(literal);
        return method.invoke(receiver, new Object[] {board}) + "\n";
    }

    private static Object instantiate(Class<?> type) throws Exception {
        boolean isInner = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
        Class<?> outer = type.getEnclosingClass();
        Constructor<?> constructor = isInner ? type.getDeclaredConstructor(outer) : type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return isInner ? constructor.newInstance(instantiate(outer)) : constructor.newInstance();
    }

    private static String[] strings(String literal) {
        List<String> rows = new ArrayList<>();
        for (int index = literal.indexOf('"'); index >= 0; index = literal.indexOf('"', index + 1)) {
            StringBuilder row = new StringBuilder();
            while (literal.charAt(++index) != '"') row.append(literal.charAt(literal.charAt(index) == '\\' ? ++index : index));
            rows.add(row.toString());
        }
        return rows.toArray(new String[0]);
    }

    private static int[][] numbers(String literal) {
        StringTokenizer rows = new StringTokenizer(literal, "]");
        List<int[]> board = new ArrayList<>();
        while (rows.hasMoreTokens()) {
            StringTokenizer cells = new StringTokenizer(rows.nextToken(), "[, ");
            int[] row = new int[cells.countTokens()];
            for (int column = 0; column < row.length; column++) row[column] = Integer.parseInt(cells.nextToken());
            if (row.length > 0) board.add(row);
        }
        return board.toArray(new int[0][]);
    }

    private static Throwable withoutOwnFrames(Throwable error) {
        StackTraceElement[] frames = error.getStackTrace();
        int end = frames.length;
        while (end > 0 && !String.valueOf(frames[end - 1].getFileName()).startsWith("Submitted.")) end--;
        if (end > 0) error.setStackTrace(Arrays.copyOf(frames, end));
        return error;
    }
}
